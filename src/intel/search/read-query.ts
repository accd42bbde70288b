import {
  type Identity,
  isObservableType,
  isStopWord,
  isThreatOrCve,
  nameKey,
  readCountry,
  sectorCalled,
  stemOf,
  termCode,
  titleCode,
  type Word,
  wordsOf,
} from '../../domain/index.js';
import {
  extractorOf,
  graphOf,
  type Holding,
  type Indicators,
  type Inquiry,
  isSetting,
  libraryOf,
  type Postings,
  type ReportLibrary,
  seek,
  Strength,
} from '../../knowledge/index.js';

/** One way in which a report can meet a clause. */
export interface Alternative {
  readonly postings: Postings;
  /** 0..1: how fully it meets the clause. */
  readonly fit: number;
  readonly entity?: Identity;
  /** The reports list the entity among their indicators, and needn't mention it. */
  readonly attached?: true;
}

/** One thing that a query asks for: an entity or a word. */
export interface Clause {
  /** As the query has it. */
  readonly written: string;
  /** Its share of the query; the shares add up to 1. */
  weight: number;
  /** A report that meets it is a result whatever else the query says. */
  readonly sufficient: boolean;
  /** Best first. */
  readonly alternatives: readonly Alternative[];
}

export interface SearchQuery {
  /** The weightiest first. */
  readonly clauses: readonly Clause[];
  /** The reports whose whole title is the query. */
  readonly sameTitle: Postings;
  readonly length: number;
  readonly entities: readonly Identity[];
}

interface Subject {
  readonly start: number;
  readonly end: number;
  readonly entities: readonly Identity[];
  /** How well the bare word stands in for the entity. */
  readonly wordFit: number;
}

/** A word, or the two of a country's name. */
interface Phrase {
  readonly written: string;
  readonly stems: readonly string[];
}

/** One bit of a number records each clause that a report meets. */
const MAX_CLAUSES = 30;
const ENTITY_EMPHASIS = 1.5;
const KINDRED_FIT = 0.9;
const WORD_FOR_A_NAME_FIT = 0.55;

export async function readQuery(text: string, indicators: Indicators, inquiry: Inquiry): Promise<SearchQuery> {
  const library = libraryOf(inquiry);
  const words = wordsOf(text);
  const subjects = subjectsOf(text, inquiry);
  const values = subjects.flatMap(({ entities }) => entities.filter(({ type }) => isObservableType(type)));
  const attachments = await Promise.all(values.map((value) => attachmentOf(value, indicators, inquiry)));
  const clauses = new Map<string, Clause>();
  for (const subject of subjects) {
    const own = words.filter(({ start }) => start >= subject.start && start < subject.end);
    const key = subject.entities.map(({ id }) => id).join(' ');
    const attached = attachments.filter(({ entity }) => entity && subject.entities.includes(entity));
    if (!clauses.has(key)) clauses.set(key, subjectClause(text, subject, own, attached, library));
  }
  const named = [...clauses.values()];
  const others = words.filter(
    (word) => !isStopWord(word.key) && !subjects.some(({ start, end }) => word.start >= start && word.start < end),
  );
  let rarest = 0;
  for (const phrase of phrasesOf(text, others)) {
    const key = phrase.stems.join(' ');
    if (!clauses.has(key)) clauses.set(key, phraseClause(phrase, library));
    rarest = Math.max(rarest, clauses.get(key)?.weight ?? 0);
  }
  // However well covered an actor is, a report that lacks it must not win by one rare word.
  for (const clause of named) clause.weight = Math.max(clause.weight, ENTITY_EMPHASIS * rarest);

  const weightiest = [...clauses.values()].sort((a, b) => b.weight - a.weight).slice(0, MAX_CLAUSES);
  const total = weightiest.reduce((sum, { weight }) => sum + weight, 0);
  for (const clause of weightiest) clause.weight /= total;
  return {
    clauses: weightiest,
    sameTitle: nameKey(text) ? library.shelf.terms.postings(titleCode(text)) : new Uint32Array(),
    length: text.length,
    entities: [...new Set(subjects.flatMap(({ entities }) => entities))],
  };
}

/** The entities that a query names, but for sectors and countries, which count as words. */
function subjectsOf(text: string, inquiry: Inquiry): Subject[] {
  const graph = graphOf(inquiry);
  const identified = text.includes('--') ? graph.follow(text.trim()) : undefined;
  if (identified) return [{ start: 0, end: text.length, entities: [identified], wordFit: 0 }];
  const holdings = graph.names.holdings(nameKey(text)).filter(({ entity }) => !isSetting(entity.type));
  if (holdings.length)
    return [{ start: 0, end: text.length, entities: meantBy(holdings), wordFit: wordFitOf(holdings) }];
  return extractorOf(inquiry)
    .extract(text, { casual: true })
    .filter(({ entities }) => !entities.some(({ type }) => isSetting(type)))
    .map(({ start, end, entities, holdings: holders }) => ({ start, end, entities, wordFit: wordFitOf(holders) }));
}

/** The strongest holders, and any other that ATT&CK gives the name to: `Play` is a group and its ransomware. */
function meantBy(holdings: readonly Holding[]): Identity[] {
  return holdings
    .filter(({ strength }) => strength === holdings[0]?.strength || strength < Strength.otherName)
    .map(({ entity }) => entity);
}

/** Where only a list of malware holds a name, or it names a technique, the word itself is as likely to be meant. */
function wordFitOf([strongest]: readonly Holding[]): number {
  if (!strongest) return 0;

  return strongest.kind === 'external_id' ||
    (isThreatOrCve(strongest.entity.type) && strongest.strength < Strength.otherName)
    ? WORD_FOR_A_NAME_FIT
    : 1;
}

/** An event's indicators are too many for the index of terms, so they are found through their listings. */
async function attachmentOf(value: Identity, indicators: Indicators, inquiry: Inquiry): Promise<Alternative> {
  const listings = await indicators.listings(value.id, inquiry);
  const events = listings.flatMap(({ standing, events: keys }) => (standing === 'withdrawn' ? [] : keys));
  return { entity: value, attached: true, postings: libraryOf(inquiry).postingsOfEvents(events), fit: 1 };
}

function subjectClause(
  text: string,
  subject: Subject,
  words: readonly Word[],
  attached: readonly Alternative[],
  library: ReportLibrary,
): Clause {
  const alternatives: Alternative[] = subject.entities.map((entity, rank) => ({
    entity,
    postings: library.postingsOf(entity.id),
    fit: rank === 0 ? 1 : KINDRED_FIT,
  }));
  alternatives.push(...attached);
  const telling = words.filter(({ key }) => !isStopWord(key));
  if (subject.wordFit > 0 && (telling.length === 1 || subject.wordFit === 1)) {
    const lists = telling.map(({ key }) => library.shelf.terms.postings(termCode(stemOf(key))));
    if (lists.length) alternatives.push({ postings: lists.reduce(inBoth), fit: subject.wordFit });
  }
  const weight = ENTITY_EMPHASIS * rarity(alternatives, library);
  return { written: text.slice(subject.start, subject.end).trim(), weight, sufficient: true, alternatives };
}

function phrasesOf(text: string, words: readonly Word[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (let at = 0; at < words.length; at++) {
    const [word, next] = [words[at] as Word, words[at + 1]];
    const isPair = next && readCountry(text.slice(word.start, next.end));
    const own = isPair ? [word, next] : [word];
    phrases.push({ written: text.slice(word.start, own.at(-1)?.end), stems: own.map(({ key }) => stemOf(key)) });
    if (isPair) at++;
  }
  return phrases;
}

function phraseClause({ written, stems }: Phrase, library: ReportLibrary): Clause {
  const postings = stems.map((stem) => library.shelf.terms.postings(termCode(stem))).reduce(inBoth);
  const alternatives: Alternative[] = [{ postings, fit: 1 }];
  const entity = written.length > 3 ? (readCountry(written) ?? sectorCalled(written)) : undefined;
  if (entity) alternatives.push({ entity, postings: library.postingsOf(entity.id), fit: KINDRED_FIT });
  return { written, weight: rarity(alternatives, library), sufficient: false, alternatives };
}

/** Inverse document frequency. A word that no report has weighs as one that a single report has. */
function rarity(alternatives: readonly Alternative[], library: ReportLibrary): number {
  const holding = Math.max(1, ...alternatives.map(({ postings }) => postings.length));
  return Math.log(1 + (library.all.length + 1) / holding);
}

/** The reports in both lists, each as prominent as the lesser of its two terms. */
function inBoth(left: Postings, right: Postings): Postings {
  const [fewer, more] = left.length < right.length ? [left, right] : [right, left];
  const shared: number[] = [];
  let at = 0;
  for (const posting of fewer) {
    at = seek(more, posting >>> 2, at);
    const other = more[at] ?? -1;
    if (other >>> 2 === posting >>> 2) shared.push(Math.min(posting, other));
  }
  return Uint32Array.from(shared);
}
