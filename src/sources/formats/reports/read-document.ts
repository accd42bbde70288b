import { parse as parseYaml } from 'yaml';
import { markingIn, TLP_MARK } from '../../../domain/index.js';
import { MAX_REPORT_LENGTH, type ReportInput } from '../../../knowledge/index.js';
import { asObject, asText, asTexts } from '../reading/json-values.js';
import { htmlText } from './html-text.js';
import { readLeadingDate } from '../reading/times.js';

/** What a document says of itself, by lower-case field name, and its text. */
interface Contents {
  readonly fields: ReadonlyMap<string, unknown>;
  readonly text: string;
}

const FRONT_MATTER = /^\s*---\n([^]{0,8000}?)\n(?:---|\.\.\.)[ ]*(?:\n|$)/;
const HEADER_LINE = /^(title|subject|date|published|author|authors|publisher|source|url|tlp|tags)\s?:\s*(.+)$/i;
const MAX_LENGTH_OF_A_LABEL = 80;
const HEADER_LINES = 12;
const MAX_TITLE_LENGTH = 200;

export function isHtml(head: string): boolean {
  return /^\s*</.test(head) && /<(?:!doctype html|html|head|body|article|h1|p)[\s>]/i.test(head.slice(0, 4000));
}

/** One Markdown, HTML or text document as a report. */
export function readDocument(fileName: string, whole: string): ReportInput {
  const source = whole.slice(0, 8 * MAX_REPORT_LENGTH).replace(/\r\n?/g, '\n');
  const contents = isHtml(source) ? readHtml(source) : readMarkdown(source);
  const fields = new Map(contents.fields);
  const field = (...names: string[]): string | undefined =>
    names.map((name) => asTexts(fields.get(name)).join(', ')).find(Boolean);

  const lines = contents.text.trim().split('\n');
  const opening = lines.splice(0, HEADER_LINES).map((line) => line.trim());
  const prose = opening.filter((line) => {
    const [
      ,
      name = '',
      value = /\d{4}$|^\d{4}.{6}$/.test(line) && line.length < 32 && readLeadingDate(line) ? line : undefined,
    ] = HEADER_LINE.exec(line) ?? [];
    const key = name.toLowerCase() || 'date';
    if (value !== undefined && !fields.has(key)) fields.set(key, value);
    return value === undefined && (line === '' || line.replace(TLP_MARK, '') !== '');
  });
  const firstLine = prose.find(Boolean) ?? '';
  const heading =
    firstLine.length <= MAX_TITLE_LENGTH && (lines.length > 0 || prose.filter(Boolean).length > 1) ? firstLine : '';
  const stated = field('og:title', 'title', 'subject');
  const title = heading && (stated === undefined || stated.startsWith(heading)) ? heading : stated;
  if (title === heading) prose.splice(prose.indexOf(heading), 1);

  const tlp = markingIn(
    fileName,
    [...fields.keys()].map((name) => `${name}: ${field(name) ?? ''}`).join(' / '),
    contents.text.slice(0, 1000),
    contents.text.slice(-200),
    contents.text.split('\n').filter(labelsASection).join('\n'),
  );
  const dates = [
    field('article:published_time', 'date', 'published', 'datepublished', 'dc.date', 'time'),
    heading,
    fileName,
  ];
  return {
    kind: 'report',
    key: fileName,
    title: title ?? fileName.replace(/\.\w+$/, '').replace(/[_-]/g, ' '),
    url: field('canonical', 'og:url', 'url', 'link'),
    publishedAt: readLeadingDate(dates[0]) ?? readLeadingDate(/\b20\d\d-\d\d-\d\d/.exec(dates.join(' '))?.[0]),
    publisher: field('publisher', 'og:site_name'),
    author: field('author', 'authors'),
    summary: field('summary', 'description', 'og:description'),
    keywords: asTexts(field('tags', 'keywords')),
    body: [...prose, ...lines].join('\n'),
    tlp: tlp === 'clear' ? undefined : tlp,
  };
}

/** Within the text, a marking counts in a heading or in brackets, but not in a sentence that speaks of it. */
function labelsASection(line: string): boolean {
  return (line.length <= MAX_LENGTH_OF_A_LABEL && !line.trimEnd().endsWith('.')) || /^\W*TLP|[[(]TLP/i.test(line);
}

function readMarkdown(source: string): Contents {
  const frontMatter = FRONT_MATTER.exec(source);
  const fields = frontMatter && asObject(yamlIn(frontMatter[1] ?? ''));
  const text = source
    .slice(fields ? frontMatter[0].length : 0)
    .replace(/!?\[([^[\]\n]{0,300})\]\((?!\.\))[^\s()]{1,2000}\)/g, '$1')
    .replace(/^ {0,3}(?:#{1,6} |> ?|```.*|[-=*_]{3,} *$)/gm, '')
    .replace(
      /(?<![\w*])\*{1,3}(?=\w)|(?<=[\w.:])\*{1,3}(?![\w*])|`|<\/?(?:p|br|b|i|em|strong|div|span|a|img|script|style)(?: [^<>]{0,500})?\/?>/g,
      '',
    );
  return { fields: new Map(Object.entries(fields ?? {}).map(([name, value]) => [name.toLowerCase(), value])), text };
}

/** Front matter that is no YAML stays in the text, where its `Title:` and `TLP:` lines are still read. */
function yamlIn(text: string): unknown {
  try {
    return parseYaml(text, { schema: 'failsafe', logLevel: 'error' });
  } catch {
    return undefined;
  }
}

function readHtml(source: string): Contents {
  const fields = new Map<string, unknown>();
  const title = /<title[^<>]{0,200}>([^<]{1,1000})/i.exec(source)?.[1];
  if (title) fields.set('title', htmlText(title));
  for (const [tag, element = ''] of source.matchAll(/<(meta|link|time)\s[^<>]{1,2000}>/gi)) {
    const attribute = (names: string): string | undefined =>
      new RegExp(String.raw`\s(?:${names})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`, 'i').exec(tag)?.slice(1).join('');
    const name = (attribute('name|property|itemprop|rel') ?? element).toLowerCase();
    const value = asText(attribute('content|href|datetime'));
    if (value !== undefined && !fields.has(name)) fields.set(name, htmlText(value));
  }
  return { fields, text: htmlText(source) };
}
