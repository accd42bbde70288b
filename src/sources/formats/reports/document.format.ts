import { readObservable } from '../../../domain/index.js';
import { MAX_REPORT_LENGTH, reportRecord, type SourceRecord } from '../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParseContext } from '../format.js';
import { isHtml, readDocument } from './read-document.js';
import { readRule } from '../indicators/lists/rules.js';

const DOCUMENT_NAME = /\.(?:md|markdown|txt|text|x?html?)$|^[^.]*$/i;
const MARKDOWN_NAME = /\.(?:md|markdown)$/i;
const COMPANION_NAME = /^(?:readme|changelog|contributing|notice|copying|(?:.*[-_])?licen[cs]e)(?:\.\w+)?$/i;
/** A text file with this many lines that begin with a value is a list of indicators. */
const LIST_LINES = 3;

/** An operator's own Markdown, HTML and text files, one report each. */
export const documentFormat: Format = {
  name: 'report',
  recognises: ({ name, head }) =>
    DOCUMENT_NAME.test(name) && !head.includes('\0') && (isHtml(head) || isProse(head, MARKDOWN_NAME.test(name))),
  async parse(file, context) {
    if (COMPANION_NAME.test(file.name)) return [];
    if (file.head.split(/[\r\n]+/, 400).some((line) => !/https?:\/\//.test(line) && listsAValue(line)))
      context.warn('read as a report, which only mentions its values: to list them as threats, use the format list');
    return [{ name: file.archive?.member ?? file.name, mode: 'file', rows: [await documentReport(file, context)] }];
  },
};

export async function documentReport(file: InputFile, context: ParseContext): Promise<SourceRecord> {
  const report = readDocument(file.name, await file.text());
  const length = report.body?.trim().length ?? 0;
  if (length === 0 && !report.summary) throw new UnreadableInput('the document has no text');
  if (length > MAX_REPORT_LENGTH)
    context.warn(`only the first ${MAX_REPORT_LENGTH.toLocaleString('en')} characters are searched`);
  return reportRecord(report);
}

function isProse(head: string, isMarkdown: boolean): boolean {
  if (/^\s*(?:[{<]|\[\s*[{"])/.test(head) && !isMarkdown) return false;
  const lines = head.split(/[\r\n]+/, 400).filter((line) => /^\s*[^#;!\s]/.test(line) && /[^\s|:=-]/.test(line));
  const listed = lines.filter(listsAValue).length;
  const words = lines.join(' ').match(/(?<!\S)\p{L}+[,.:]?(?!\S)|\p{sc=Han}/gu)?.length ?? 0;
  if (isMarkdown) return words > 0 && (listed <= lines.length / 2 || lines.some(isSentence));
  const isTable = lines.length > 1 && lines.every((line) => /\S[,;\t]\S/.test(line));
  return (
    !isTable &&
    listed < Math.min(LIST_LINES, lines.length / 3) &&
    words >= (lines.length > 1 || head.startsWith('#') ? 8 : 15)
  );
}

function isSentence(line: string): boolean {
  return line.trimEnd().endsWith('.') && line.split(' ').length >= 5 && !listsAValue(line);
}

/** A value alone on its line, but for a bullet, a label or a remark. */
function listsAValue(line: string): boolean {
  if (readRule(line.trim())) return true;
  const [values = ''] = line.split(/\s(?:#|\/\/|- |\()/, 1);
  const cells = values.split(/[\s,;|`*]+/).filter((cell) => /\w/.test(cell));
  const at = cells.slice(0, 3).findIndex((cell) => readObservable(cell) !== undefined);
  return at >= 0 && (cells.length <= 3 || (at === 0 && !/\.\s*$/.test(line)));
}
