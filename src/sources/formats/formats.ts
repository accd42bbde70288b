import type { InputFile } from '../files/input-file.js';
import { attackFormat } from './attack/attack.format.js';
import type { Format } from './format.js';
import { galaxyFormat } from './galaxy/galaxy.format.js';
import { INDICATOR_FORMATS } from './indicators/index.js';
import { isRawMail } from './indicators/lists/mail.js';
import { kevFormat } from './kev.format.js';
import { REPORT_FORMATS } from './reports/index.js';
import { sigmaFormat } from './sigma/sigma.format.js';
import { VULNERABILITY_FORMATS } from './vulnerabilities/index.js';

/** In the order in which they are asked. ATT&CK is STIX too, so it comes before the general STIX format. */
const FORMATS: readonly Format[] = [
  attackFormat,
  galaxyFormat,
  kevFormat,
  ...VULNERABILITY_FORMATS,
  sigmaFormat,
  ...INDICATOR_FORMATS,
  ...REPORT_FORMATS,
].sort((a, b) => Number(a.lastResort ?? false) - Number(b.lastResort ?? false));

export const FORMAT_NAMES: readonly string[] = [...new Set(FORMATS.map(({ name }) => name))];

export function formatNamed(name: string): Format | undefined {
  return FORMATS.find((format) => format.name === name);
}

export async function recogniseFormat(file: InputFile): Promise<Format | undefined> {
  const evident = FORMATS.find(({ opening }) => opening?.test(file.head));
  if (evident) return evident;
  for (const format of FORMATS) if (await format.recognises(file)) return format;
  return undefined;
}

export async function whyUnrecognised(file: InputFile): Promise<string> {
  if (file.isSmall && file.head.trim() === '') return 'the file is empty';
  if (file.head.startsWith('%PDF-')) return 'a PDF: save it as text or HTML';
  if (file.head.startsWith('{\\rtf')) return 'rich text: save it as plain text or HTML';
  if (isRawMail(file.head)) return 'an encoded e-mail: save it as text or HTML';
  if (file.head.includes('\0')) return 'not text in UTF-8, or in UTF-16 with a byte-order mark';
  // Broken JSON is the more useful thing to hear of, and this throws it.
  if (file.isSmall && /^\s*(\{|\[\s*[{"])/.test(file.head)) await file.json();
  if (/^[^{[\s].*\s+(?:\[\s*)?\{\s*"/.test(file.head.slice(0, 500)))
    return 'invalid JSON: there is other text above it';
  return 'not in a recognised format';
}
