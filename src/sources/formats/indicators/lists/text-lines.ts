import { isLocalAddress, type Observable, readObservable, refang } from '../../../../domain/index.js';
import type { Skipped } from '../../format.js';
import { isComment } from '../../reading/table.js';
import type { DateOrder } from '../../reading/times.js';
import { clearsItsValue, dateOnLine, OPENING_TIME } from './annotations.js';
import { Signatures } from './mail.js';
import { saysHarmless } from './standing.js';
import { readRule } from './rules.js';
import { Section } from './sections.js';
import { notAnIndicator } from '../values.js';

const HOSTS_LINE =
  /^(?:0\.0\.0\.0|127\.0\.0\.\d{1,3}|0|::1?|255\.255\.255\.255|f[ef]0\w::\d(?:%\w+)?)\s+(?=[a-z0-9_])/i;
/** Word's own bullets are in the private use area. */
const BULLET = /^(?:(?:[-*•·+–—▪◦●o\uf0a7\uf0b7]|\d{1,4}[.)]|[a-z]\)|\[[ x]\])\s+|>\s*){1,6}/;
const TYPE_PREFIX =
  /^(?:[\w-]+ )?(?:sha-?\d{1,3}|md5|ssdeep|hash|ip(?:v[46])?|address|domain(?: name)?|host(?:name)?|fqdn|url|e-?mail|sender|c2|c&c|server|ioc|indicator)(?:e?s)?(?:\s?[:=]\s*(?!\/\/)| [-–] )/i;
/** With nothing but a space after it, a type's name must be all that stands before the value. */
const BARE_TYPE = /^(?:ip(?:v[46])?|domain|hostname|fqdn|url|e-?mail)\s+(?=\S+$)/i;
/** Markdown's bold, a wildcard, and what keeps a spreadsheet from changing a cell. */
const DECORATION = /^\*\*|\*\*$|^\*?\[?\.\]?|^=(?=")|^['\\]/g;
const MARKDOWN_LINK = /^\[([^\s\]]+)\]\(http\S*\)$/;
const NAMED_MAILBOX = /^(?:[^\s<>:]+ ){0,4}<[^<>]+@[^<>]+>$/;
const OTHER_PREFIX =
  /^(?:[\w-]+ )?(?:imphash|ja3s?|jarm|serial|thumbprint|fingerprint|mutex|references?|source|contact|author)\b[^:]{0,20}:/i;
const SAID_TO_BE_HARMLESS = /\b(?:legitimate|benign|not malicious|false positive|do not block)\b/i;
const SPACED_DEFANGING = / ?(\[(?:\.|dot|@|at|:)\]|\((?:\.|dot|at)\)) ?/gi;
const HOST_MASK = '255.255.255.255';
const MOST_WORDS_OF_A_REMARK = 3;

export interface ReadLine {
  readonly values: readonly Observable[];
  readonly remark?: string | undefined;
  readonly date?: string | undefined;
  /** Why it gives no value, if it was meant to give one. */
  readonly refusal?: Skipped | undefined;
  /** Its remark, or the comment above it, says not to block it. */
  readonly isHarmless?: boolean;
}

/** One value as lists write it: perhaps after its type, or decorated. */
export function readListValue(text: string): Observable | undefined {
  return (
    readObservable(text) ??
    readObservable(text.replace(TYPE_PREFIX, '').replace(MARKDOWN_LINK, '$1').replace(DECORATION, ''))
  );
}

/**
 * Reads a text list line by line. A value counts where it opens its line. Within a sentence only a hash or a defanged
 * value does: authors defang what is dangerous, and leave their references and the file names as they are.
 */
export class TextLineReader {
  private readonly section = new Section();
  private readonly signatures = new Signatures();

  constructor(
    private readonly isAllowlist = false,
    private readonly dateOrder?: DateOrder,
  ) {}

  /** The file's name, or the last comment or heading, says not to block what follows it. */
  get isUnderHarmless(): boolean {
    return this.isAllowlist || this.section.isHarmless;
  }

  get isAmongOtherThings(): boolean {
    return this.section.isOfOtherThings;
  }

  /** For a row of a table, which is read elsewhere and ends the comment above it. */
  passRow(): void {
    this.section.passLine();
  }

  /** Undefined for a comment, a heading or an empty line. */
  read(line: string): ReadLine | undefined {
    const trimmed = line.trim();
    if (trimmed === '') {
      this.section.passEmptyLine();
      this.signatures.passEmptyLine();
      return undefined;
    }
    if (isComment(trimmed)) {
      this.section.readComment(trimmed);
      this.signatures.end();
      return undefined;
    }
    this.section.passLine();
    const read = this.readText(trimmed);
    const isSignature = this.signatures.include(line, read?.values ?? []);
    if (!read || read.values.length === 0) return read;
    if (isSignature)
      return { values: [], refusal: { skipped: "a link or address in an e-mail's signature", example: trimmed } };
    const isHarmless = read.isHarmless || this.isUnderHarmless || saysHarmless(read.remark);
    return { values: read.values, remark: read.remark, date: dateOnLine(trimmed, this.dateOrder), isHarmless };
  }

  private readText(trimmed: string): ReadLine | undefined {
    const comment = trimmed.search(/\s(?:#|;|\/\/ )/);
    const remark = comment < 0 ? undefined : trimmed.slice(comment).replace(/^[\s#;/]+/, '');
    const text = (comment < 0 ? trimmed : trimmed.slice(0, comment))
      .trim()
      .replace(BULLET, '')
      .replace(OPENING_TIME, '');

    const rule = readRule(text);
    if (rule && 'skipped' in rule) return { values: [], refusal: rule };
    if (rule) return { values: [rule.value], remark, isHarmless: rule.allows };

    if (HOSTS_LINE.test(text)) {
      const hosts = text
        .replace(/#.*/, '')
        .split(/\s+/)
        .slice(1)
        .filter((host) => host.includes('.') && !/^localhost\./i.test(host));
      const values = hosts.flatMap((host) => readObservable(host) ?? []).filter(({ type }) => type === 'domain');
      return hosts.length === 0 ? undefined : { values, remark, refusal: notAnIndicator(text) };
    }
    const values = this.valuesIn(text);
    const [first, second] = values;
    const namesAnAddress = first?.type === 'ip' && second?.type === 'domain' && !/[,;|]/.test(text);
    if (namesAnAddress && isLocalAddress(first.name) && refang(text) === text)
      return { values: [], refusal: { skipped: "a name for one of the reader's own machines", example: text } };
    if (!first && this.section.readHeading(text)) {
      this.signatures.end();
      return undefined;
    }
    if (this.section.setsAside(text, values)) return { values: values.filter(({ type }) => type === 'hash') };
    const isOneWord = !/\s/.test(text) && (first !== undefined || /[.:\d]/.test(text));
    if ((first || isOneWord) && this.section.disowns(text, values))
      return { values: [], refusal: { skipped: 'a kind of value that is not kept', example: text } };
    const isHarmless = first && (!isOneWord || remark !== undefined) && clearsItsValue(text, remark);
    return { values, remark, isHarmless, refusal: isOneWord && !first ? notAnIndicator(text) : undefined };
  }

  private valuesIn(text: string): Observable[] {
    if (!/[\s,;|]/.test(text) || NAMED_MAILBOX.test(text.replace(TYPE_PREFIX, ''))) {
      const value = readListValue(text) ?? readListValue(unpunctuated(text));
      if (value) return [value];
    }
    if (SAID_TO_BE_HARMLESS.test(text) || OTHER_PREFIX.test(text)) return [];
    const words = text
      .replace(TYPE_PREFIX, '')
      .replace(BARE_TYPE, '')
      .replace(SPACED_DEFANGING, '$1')
      .split(/\s+/)
      .flatMap((word) => (/:\/\/|:\]\/\//.test(word) ? word.split(/[,;|](?=h[tx]{2}p)/i) : word.split(/[,;|]/)))
      .filter((word) => word !== '' && word !== '|');
    const read = words.map((word) => readListValue(unpunctuated(word)));
    const firstOther = read.indexOf(undefined);
    const opening = firstOther < 0 ? words.length : firstOther;
    const isSentence =
      words.length - opening > MOST_WORDS_OF_A_REMARK && /^[a-z]/.test(words[opening] ?? '') && !text.includes('\t');
    return read.flatMap((value, index) => {
      const word = words[index] ?? '';
      // After a value, a link that isn't defanged is its reference.
      const isReference = index > 0 && read[0]?.type !== 'url' && /^https?:\/\//.test(word);
      // After a hash comes its file's name, which may look like a domain.
      const isFileName = read[0]?.type === 'hash' && value?.type === 'domain';
      const opensTheLine = index < opening && !isSentence && !isReference && !isFileName && word !== HOST_MASK;
      return value && (opensTheLine || value.type === 'hash' || refang(word) !== word) ? value : [];
    });
  }
}

function unpunctuated(word: string): string {
  const bare = word.replace(/^[("'`*]{1,3}(?![.\]])/, '').replace(/["'`*,;:.]{1,3}$/, '');
  return bare.endsWith(')') && !bare.includes('(') ? bare.slice(0, -1) : bare;
}
