import { addressKey, type Reference, reportRecord, type SourceRecord, webAddress } from '../../../knowledge/index.js';
import { asObjects, asText, type JsonObject } from '../reading/json-values.js';
import { calendarDay, readLeadingDate } from '../reading/times.js';

export interface CitedWork {
  readonly title?: string | undefined;
  /** ISO 8601. The first of the month or year where no more is stated. */
  readonly date?: string | undefined;
  readonly author?: string | undefined;
  readonly retrievedAt?: string | undefined;
}

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\\.?';
/** `Author. (2019, May 7). Title.`, and ICS's `Author 2019, May 07 Title`. */
const DATE_IN_BRACKETS = new RegExp(
  String.raw`\((?:n\.?d\.?|(?:(${MONTH}),? (?:(\d\d?),? )?)?((?:19|20)\d\d)?(?:[,.]? ?(${MONTH}),? ?(\d\d?)?[^()]{0,12})?)\)[.,]?(?: |$)`,
  'i',
);
const BARE_DATE = new RegExp(String.raw`(?:^| )((?:19|20)\d\d)(?:, (${MONTH})(?: (\d\d?))?)? +`);
const RETRIEVED = /[. ]*\bRetrieved\b\.? ?(.{0,20})/;
const MAX_CITATION_LENGTH = 1000;

/** Reads the description of one of ATT&CK's external references. */
export function readCitation(description: string | undefined): CitedWork {
  const whole = (description ?? '').slice(0, MAX_CITATION_LENGTH).replace(/\s/g, ' ');
  const retrieved = RETRIEVED.exec(whole);
  const text = whole.slice(0, retrieved?.index);
  const retrievedAt = readLeadingDate(retrieved?.[1]);
  const bracketed = DATE_IN_BRACKETS.exec(text);
  const stated = bracketed ?? BARE_DATE.exec(text);
  if (!stated) {
    const [first, second] = text.split(/ {3,}/);
    return second === undefined
      ? { title: tidy(text), retrievedAt }
      : { author: tidy(first), title: tidy(second), retrievedAt };
  }
  const [year, month, day] = bracketed ? [stated[3], stated[4] ?? stated[1], stated[5] ?? stated[2]] : stated.slice(1);
  return {
    title: tidy(text.slice(stated.index + stated[0].length)),
    date: year && calendarDay(year, month, day),
    author: tidy(text.slice(0, stated.index)),
    retrievedAt,
  };
}

function tidy(text: string | undefined): string | undefined {
  return text?.trim().replace(/^[. ]+|(?<!\b[A-Z]) ?\.$/g, '') || undefined;
}

interface Cited {
  readonly url: string;
  readonly description: string;
  readonly label: string | undefined;
}

/** The works that STIX objects cite, each tied to the entities that cite it. */
export function citedReports(objects: readonly JsonObject[]): SourceRecord[] {
  const keys = new Map<string, string>();
  const works = new Map<string, { cited: Cited; about: Set<string> }>();
  for (const object of objects) {
    const subjects = (object.type === 'relationship' ? [object.source_ref, object.target_ref] : [object.id]).flatMap(
      (id) => asText(id) ?? [],
    );
    for (const reference of asObjects(object.external_references)) {
      const [url, description] = [asText(reference.url), asText(reference.description)];
      if (url === undefined || description === undefined || reference.external_id !== undefined) continue;
      const key = keys.get(url) ?? (webAddress(url) && addressKey(url)) ?? url;
      keys.set(url, key);
      const cited = { url, description, label: asText(reference.source_name) };
      const work = works.get(key) ?? { cited, about: new Set() };
      if (isFuller(cited, work.cited)) work.cited = cited;
      for (const id of subjects) work.about.add(id);
      works.set(key, work);
    }
  }
  return [...works.values()].map(({ cited: { url, description, label }, about }) => {
    const { title, date, author, retrievedAt } = readCitation(description);
    return reportRecord({
      kind: 'citation',
      title: title ?? label ?? url,
      url,
      publishedAt: date,
      existedAt: date ? undefined : retrievedAt,
      author,
      publisher: siteOf(url),
      about: [...about].map((key): Reference => ({ key })),
    });
  });
}

/** One work is cited in several wordings; the choice among them must not depend on the order of the bundle. */
function isFuller(one: Cited, other: Cited): boolean {
  if (one.description === other.description) return one.url < other.url;
  const form = ({ description }: Cited): number =>
    Number(/\(\d{4}/.test(description)) + Number(/\(\d{4}, \w+ \d/.test(description));
  return form(one) === form(other) ? one.description < other.description : form(one) > form(other);
}

function siteOf(url: string): string | undefined {
  return (webAddress(url) && addressKey(url))?.split(/[/?]/, 1)[0];
}
