import { readFile } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Allowlist, readAllowlistValue, reputationOf, WarningLists } from '../../knowledge/index.js';
import { printable } from '../printable.js';
import type { IndicatorTest } from './outputs.js';

const COMMENT = /(^|\s)#.*/;

/** An entry covers what it would on the server's allowlist. One that can't be read stops the pull: it would be blocked. */
export async function readExclusions(path: string): Promise<IndicatorTest> {
  const lines = legacyHookDecode(await readFile(path), 'utf-8').split(/\r\n?|\n/);
  const entries = lines.flatMap((line, index) => {
    const text = line.replace(COMMENT, '').trim();
    if (!text) return [];
    const value = readAllowlistValue(text);
    if (value) return { value, reason: path, expiresAt: null, createdAt: new Date(0) };
    throw new Error(
      printable(`${path}, line ${index + 1}: "${text.slice(0, 80)}" is no value, CIDR range or *.domain.`),
    );
  });
  const lists = { allowlist: new Allowlist(entries), warningLists: WarningLists.NONE };
  return ({ type, value }) => reputationOf({ type, name: value }, lists, 0).allowed !== undefined;
}
