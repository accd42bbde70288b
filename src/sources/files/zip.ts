import { closeSync, createWriteStream, openSync, readSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { inflateRawSync } from 'node:zlib';
import yauzl from 'yauzl';
import { compareText } from '../../domain/index.js';
import { makeScratchFolder } from '../../platform/index.js';
import { UnreadableInput } from './input-file.js';
import {
  LARGEST_FILE,
  type OpenedFile,
  type RawFile,
  READ_AT_ONCE,
  refuseBomb,
  TOO_LARGE,
  withoutGz,
} from './raw-file.js';

const MOST_ENTRIES = 500_000;
const DEFLATED = 8;
const OFFICE_PARTS = ['[Content_Types].xml', 'META-INF/manifest.xml'];

/** What yauzl needs to open an entry. Whole entries would take a gigabyte for the CVE list. */
type Member = Pick<
  yauzl.Entry,
  | 'fileName'
  | 'compressedSize'
  | 'uncompressedSize'
  | 'compressionMethod'
  | 'generalPurposeBitFlag'
  | 'relativeOffsetOfLocalHeader'
>;

export function isZip({ head }: OpenedFile): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(head.toString('latin1', 0, 4));
}

/** The files of an archive, by name. Each can be read only until the next is asked for. */
export async function* zipMembers(file: OpenedFile): AsyncGenerator<RawFile, void, void> {
  if (file.diskPath !== undefined) return yield* membersAt(file.diskPath, file);
  // An archive is read from its end, so one inside another has to be written out first.
  const folder = await makeScratchFolder();
  try {
    await pipeline(file.bytes(), createWriteStream(join(folder.path, 'archive')));
    yield* membersAt(join(folder.path, 'archive'), file);
  } finally {
    await folder.remove();
  }
}

async function* membersAt(diskPath: string, file: OpenedFile): AsyncGenerator<RawFile, void, void> {
  const descriptor = openSync(diskPath, 'r');
  // Once it is open, the archive closes the descriptor.
  const zip = await yauzl.fromFdPromise(descriptor, { autoClose: false }).catch((error: unknown) => {
    closeSync(descriptor);
    throw error;
  });
  try {
    if (zip.entryCount > MOST_ENTRIES) throw new UnreadableInput('the archive has more than 500,000 entries');
    const members: Member[] = [];
    const siblingsByFolder = new Map<string, Set<string>>();
    for await (const entry of zip.eachEntry()) {
      const {
        fileName,
        compressedSize,
        uncompressedSize,
        compressionMethod,
        generalPurposeBitFlag,
        relativeOffsetOfLocalHeader,
      } = entry;
      if (fileName.endsWith('/') || fileName.split('/').some(isClutter)) continue;
      members.push({
        fileName,
        compressedSize,
        uncompressedSize,
        compressionMethod,
        generalPurposeBitFlag,
        relativeOffsetOfLocalHeader,
      });
      const siblings = siblingsByFolder.get(posix.dirname(fileName)) ?? new Set();
      siblingsByFolder.set(posix.dirname(fileName), siblings.add(withoutGz(posix.basename(fileName))));
    }
    if (members.some(({ fileName }) => OFFICE_PARTS.includes(fileName)))
      throw new UnreadableInput('an office document: save it as CSV, text or HTML');
    for (const member of members.sort((a, b) => compareText(a.fileName, b.fileName))) {
      const { fileName } = member;
      yield {
        path: `${file.path}/${fileName}`,
        name: withoutGz(posix.basename(fileName)),
        folder: file.folder,
        archive: file.archive
          ? { ...file.archive, member: `${file.archive.member}/${fileName}` }
          : { name: file.name, member: fileName },
        siblings: siblingsByFolder.get(posix.dirname(fileName)) ?? new Set(),
        open() {
          if (member.uncompressedSize > LARGEST_FILE) throw new UnreadableInput(TOO_LARGE);
          refuseBomb(member.compressedSize, member.uncompressedSize);
          const entry = Object.assign(new yauzl.Entry(), member);
          if (entry.isEncrypted()) throw new UnreadableInput('protected by a password');
          const isShort = Math.max(entry.compressedSize, entry.uncompressedSize) <= READ_AT_ONCE;
          return isShort && entry.compressionMethod === DEFLATED
            ? inflateAtOnce(zip, entry, descriptor)
            : zip.openReadStreamPromise(entry);
        },
      };
    }
  } finally {
    zip.close();
  }
}

async function inflateAtOnce(zip: yauzl.ZipFile, entry: yauzl.Entry, descriptor: number): Promise<Buffer> {
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const packed = Buffer.alloc(entry.compressedSize);
  readSync(descriptor, packed, 0, packed.length, fileDataStart);
  const size = entry.uncompressedSize;
  try {
    const bytes = inflateRawSync(packed, { maxOutputLength: size + 1, chunkSize: size + 64 });
    if (bytes.length === size) return bytes;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new UnreadableInput('damaged: its size is not the one that the archive states');
}

/** What file managers and version control leave among data files. */
export function isClutter(name: string): boolean {
  return (
    (name.startsWith('.') && name !== '.') || name === '__MACOSX' || name === 'Thumbs.db' || name === 'desktop.ini'
  );
}
