import { createReadStream } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { DecodedFile } from './decoded-file.js';
import { type InputFile, UnreadableInput } from './input-file.js';
import {
  CHUNK_BYTES,
  LARGEST_FILE,
  openFile,
  type RawFile,
  READ_AT_ONCE,
  TOO_LARGE,
  unreadable,
  withoutGz,
} from './raw-file.js';
import { isClutter, isZip, zipMembers } from './zip.js';

const DEEPEST_ARCHIVE = 2;

export type FoundFile =
  | { readonly file: InputFile; readonly siblings: ReadonlySet<string> }
  | { readonly path: string; readonly error: UnreadableInput };

/** Every file under these paths, folders and archives opened, in the order given and then by name. */
export async function* findFiles(paths: readonly string[]): AsyncGenerator<FoundFile, void, void> {
  const visited = new Set<string>();
  for (const path of paths) {
    const neighbours = await readdir(dirname(path)).catch(() => []);
    yield* filesAt(path, new Set(neighbours.map(withoutGz)), visited);
  }
}

async function* filesAt(
  path: string,
  siblings: ReadonlySet<string>,
  visited: Set<string>,
): AsyncGenerator<FoundFile, void, void> {
  try {
    const stats = await stat(path);
    // A link may lead back to a folder above it.
    const real = await realpath(path);
    if (visited.has(real)) return;
    visited.add(real);
    if (stats.isDirectory()) {
      const names = (await readdir(path)).filter((name) => !isClutter(name)).sort();
      const inside = new Set(names.map(withoutGz));
      for (const name of names) yield* filesAt(join(path, name), inside, visited);
    } else if (stats.isFile()) {
      const folder = basename(dirname(resolve(path)));
      const open: RawFile['open'] = () =>
        stats.size <= READ_AT_ONCE ? readFile(path) : createReadStream(path, { highWaterMark: CHUNK_BYTES });
      yield* unpack(
        { path, name: withoutGz(basename(path)), folder, siblings, diskPath: path, diskSize: stats.size, open },
        0,
      );
    } else {
      throw new UnreadableInput('neither a file nor a folder');
    }
  } catch (error) {
    yield { path, error: unreadable(error) };
  }
}

async function* unpack(raw: RawFile, depth: number): AsyncGenerator<FoundFile, void, void> {
  try {
    const file = await openFile(raw);
    if (!isZip(file) && (raw.diskSize ?? 0) > LARGEST_FILE) throw new UnreadableInput(TOO_LARGE);
    if (!isZip(file)) return yield { file: new DecodedFile(file), siblings: raw.siblings };
    if (depth === DEEPEST_ARCHIVE) throw new UnreadableInput('archives are nested more than 2 deep');
    for await (const member of zipMembers(file)) yield* unpack(member, depth + 1);
  } catch (error) {
    yield { path: raw.path, error: unreadable(error) };
  }
}
