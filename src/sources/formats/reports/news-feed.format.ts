import { markingIn } from '../../../domain/index.js';
import { reportRecord } from '../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asObject, asObjects, asText, asTexts, type JsonObject } from '../reading/json-values.js';
import { plainText } from './html-text.js';
import { readLeadingDate, revisionAt } from '../reading/times.js';

const FEED_ELEMENT = /<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]/i;
const FEED_END = /<\/(?:rss|(?:\w+:)?feed|rdf:RDF)\s*>/i;
const OPENING_MARK = /^\W{0,8}TLP.{0,20}/i;
const BLOG_FOOTER = /(?<!\s)\s*The post .{1,400} appeared first on .{1,200}$/s;

/** RSS 0.9 to 2.0, and Atom. */
export const newsFeedFormat: Format = {
  name: 'rss',
  recognises: ({ head }) =>
    /^\s*</.test(head) &&
    FEED_ELEMENT.test(head.slice(0, 4000)) &&
    !/<html[\s>]/i.test(head.slice(0, head.search(FEED_ELEMENT))),
  async parse(file) {
    const feed = await readFeed(file);
    const publisher = plainText(valueOf(feed.title)).trim().slice(0, 200) || undefined;
    const site = linkOf(feed)?.slice(0, 2048);
    return [
      {
        source: URL.parse(site ?? '')?.hostname === 'tweetfeed.live' ? 'tweetfeed' : undefined,
        publisher,
        name: `feed ${site ?? publisher ?? file.name}`,
        mode: 'window',
        licence:
          plainText(valueOf(feed.copyright ?? feed.rights))
            .trim()
            .slice(0, 200) || undefined,
        rows: asObjects(feed.items ?? feed.entries).map((item) => articleOf(item, publisher, site)),
      },
    ];
  },
};

async function readFeed(file: InputFile): Promise<JsonObject> {
  const text = await file.text();
  if (!FEED_END.test(text)) throw new UnreadableInput('cut off: its closing tag is missing');
  const { parseFeed } = await import('feedsmith');
  try {
    return parseFeed(text).feed;
  } catch (error) {
    throw new UnreadableInput(`not a readable RSS or Atom feed: ${(error as Error).message}`);
  }
}

/** RSS has plain strings where Atom has objects. */
function valueOf(field: unknown): string | undefined {
  return asText(field) ?? asText(asObject(field)?.value);
}

function linkOf({ link, links }: JsonObject): string | undefined {
  return asText(link) ?? asText(asObjects(links).find(({ rel }) => rel === undefined || rel === 'alternate')?.href);
}

function articleOf(item: JsonObject, publisher: string | undefined, site: string | undefined): ParsedRow {
  const core = asObject(item.dc);
  const summary = plainText(valueOf(item.description ?? item.summary)).replace(BLOG_FOOTER, '');
  const body = plainText(asText(asObject(item.content)?.encoded) ?? valueOf(item.content)).replace(BLOG_FOOTER, '');
  const title = plainText(valueOf(item.title)).trim() || (summary || body).slice(0, 120);
  const guid = valueOf(item.guid ?? item.id);
  if (!title.trim()) return { skipped: 'an item with neither title nor text', malformed: true, example: guid };

  const link = linkOf(item) ?? (/^https?:/.test(guid ?? '') ? guid : undefined);
  const dates = [item.pubDate, item.published, ...asTexts(core?.dates), item.updated].map((date) =>
    readLeadingDate(asText(date)),
  );
  const keywords = asObjects(item.categories).flatMap(({ name, term }) => asText(name ?? term) ?? []);
  const changedAt = dates.findLast(Boolean);
  return reportRecord({
    kind: 'article',
    title,
    key: guid,
    url: link && (URL.canParse(link) ? link : URL.parse(link, site)?.href),
    publishedAt: dates.find(Boolean),
    publisher,
    author: [...asTexts(core?.creators), ...asObjects(item.authors).flatMap(({ name }) => asText(name) ?? [])].join(
      ', ',
    ),
    summary,
    body,
    keywords,
    tlp: markingIn(publisher, title, keywords.join(), ...[summary, body].map((text) => OPENING_MARK.exec(text)?.[0])),
    revision: revisionAt(changedAt),
  });
}
