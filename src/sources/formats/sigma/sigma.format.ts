import { type Document, parseAllDocuments } from 'yaml';
import { UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asObject, type JsonObject } from '../reading/json-values.js';
import { readRule } from './read-rule.js';

const LONGEST_FILE = 8 * 1024 * 1024;

/** The path of a rule within SigmaHQ's repository. */
const SIGMAHQ_PATH =
  /(?:^|\/)((?:rules\/(?:application|category|cloud|compliance|identity|linux|macos|network|web|windows)|rules-(?:emerging-threats|threat-hunting|compliance|dfir|placeholder))\/.+\.yml)$/;

/** Sigma detection rules, one or several to a file. */
export const sigmaFormat: Format = {
  name: 'sigma',

  recognises: ({ head }) => /^title\s*:/m.test(head) && /^(logsource|detection|correlation)\s*:\s*($|[{#])/m.test(head),

  async parse(file) {
    const text = (await file.text()).replace(/\r\n?/g, '\n');
    if (text.length > LONGEST_FILE) throw new UnreadableInput('a Sigma file may be 8 MiB at most');
    const repositoryPath = SIGMAHQ_PATH.exec(file.path.replaceAll('\\', '/'))?.[1];
    const rows = readRules(text, repositoryPath);
    // An archive is a whole rule set. Loose files may be any few of one, so their absence withdraws nothing.
    const part = file.archive
      ? ({ name: 'rule set', mode: 'member' } as const)
      : ({ name: 'rules', mode: 'window' } as const);
    return [{ ...part, source: repositoryPath && 'sigma', rows }];
  },
};

function readRules(text: string, repositoryPath: string | undefined): ParsedRow[] {
  // With the failsafe schema every value stays the text that was written, dates and all-digit ids too.
  const documents = asYaml(() => parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' }));
  const rows: ParsedRow[] = [];
  let common: { rule: JsonObject; text: string } | undefined;
  for (const document of documents) {
    const rule = contentOf(document);
    if (!rule) continue;
    const own = documents.length === 1 ? text : text.slice(document.range[0], document.range[2]);
    if (rule.action === 'global') common = { rule, text: own };
    else if (rule.action === 'reset') common = undefined;
    else if (!common) rows.push(readRule(rule, own, repositoryPath));
    else if (common.text.length * documents.length > LONGEST_FILE)
      throw new UnreadableInput('with its global part in each rule, the file would be longer than 8 MiB');
    else {
      const id = rule.id ?? (typeof common.rule.id === 'string' ? `${common.rule.id}-${rows.length + 1}` : undefined);
      rows.push(readRule({ ...common.rule, ...rule, id }, common.text + own, repositoryPath));
    }
  }
  return rows;
}

function contentOf(document: Document): JsonObject | undefined {
  const [error] = document.errors;
  if (error) throw new UnreadableInput(`not valid YAML: ${error.message.split('\n')[0]?.replace(/:$/, '')}`);
  return asObject(asYaml((): unknown => document.toJS()));
}

/** The library throws for too many aliases, and runs out of stack on deep nesting. */
function asYaml<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (failure) {
    throw new UnreadableInput(`not valid YAML: ${(failure as Error).message}`);
  }
}
