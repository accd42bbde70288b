import {
  isKnownWarningList,
  readWarningPattern,
  WARNING_ENTRIES,
  WARNING_MATCH_TYPES,
  type WarningListDetails,
  warningListName,
} from '../../../knowledge/index.js';
import { UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { remarkOf } from './values.js';
import { type JsonObject, isObject, textOf, textsOf } from '../reading/json-values.js';

const MAX_ENTRY_LENGTH = 2048;

export const warningListFormat: Format = {
  name: 'warninglist',
  recognises: ({ head, isSmall }) =>
    /^\s*\{/.test(head) &&
    /(?<!\\)"list"\s*:\s*\[\s*["\]]/.test(head) &&
    (!isSmall || /"(?:name|matching_attributes)"\s*:/.test(head)),
  async parse(file, context) {
    const list = await file.json();
    if (!isObject(list) || !Array.isArray(list.list))
      throw new UnreadableInput('not a warning list: it has no "list" array');
    const folder = file.path.split(/[\\/]/).at(-2) ?? file.folder;
    const savedAs = file.name === 'list.json' ? folder : file.name.replace(/\.json$/i, '');
    const details = detailsOf(list, savedAs);
    const name = warningListName(details.title, savedAs);
    const isKnown = isKnownWarningList(name);
    return [
      {
        source: (isKnown ? undefined : context.source) ?? 'warninglists',
        name,
        mode: 'file',
        // Many teams have a list called "Allowlist".
        identity: isKnown ? details.title : undefined,
        edition: Number(textOf(list.version)),
        details,
        rows: list.list.map((entry) => rowOf(entry, details)),
      },
    ];
  },
};

function detailsOf(list: JsonObject, savedAs: string): WarningListDetails {
  const type = textOf(list.type)?.toLowerCase() ?? 'string';
  const match = WARNING_MATCH_TYPES.find((known) => known === type);
  if (!match)
    throw new UnreadableInput(
      `unknown type of warning list "${type.slice(0, 40)}": use ${WARNING_MATCH_TYPES.join(', ')}`,
    );
  return {
    title: remarkOf(list.name) ?? savedAs,
    description: remarkOf(list.description) ?? '',
    match,
    attributes: textsOf(list.matching_attributes).slice(0, 100),
  };
}

function rowOf(written: unknown, { match }: WarningListDetails): ParsedRow {
  const entry = typeof written === 'string' ? written.trim() : '';
  if (entry === '' || entry.length > MAX_ENTRY_LENGTH)
    return { skipped: 'an empty or overlong entry', malformed: true };
  if (match === 'regex' && !readWarningPattern(entry)) {
    return { skipped: 'a pattern that is invalid or could run for long', example: entry.slice(0, 120) };
  }
  return { table: WARNING_ENTRIES, key: entry, row: { entry } };
}
