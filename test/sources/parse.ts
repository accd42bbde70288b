import { Readable } from 'node:stream';
import { DecodedFile } from '../../src/sources/files/decoded-file.js';
import { UnreadableInput } from '../../src/sources/files/input-file.js';
import { formatNamed, recogniseFormat, whyUnrecognised } from '../../src/sources/formats/formats.js';

export function fileOf(name: string, content: unknown) {
  const head = Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  const open = () => Readable.from([head]);
  return new DecodedFile({
    path: name,
    name,
    folder: 'local',
    siblings: new Set(),
    head,
    isSmall: true,
    open,
    bytes: open,
  });
}

/** What a file's format makes of it, without a database. */
export async function parse(name: string, content: unknown, formatName?: string) {
  const file = fileOf(name, content);
  const format = formatName ? formatNamed(formatName) : await recogniseFormat(file);
  if (!format) throw new UnreadableInput(await whyUnrecognised(file));
  const parts = await format.parse(file, { source: undefined, markings: new Map(), warn() {}, hasSibling: () => true });
  const rows: any[] = [];
  for (const part of parts) {
    for await (const batch of Symbol.asyncIterator in part.rows ? part.rows : [part.rows]) rows.push(...batch);
  }
  return { format: format.name, rows };
}
