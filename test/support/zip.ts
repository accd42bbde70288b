import { crc32, deflateRawSync } from 'node:zlib';

const fields = (...sized: [bytes: 2 | 4, value: number][]) =>
  Buffer.concat(sized.map(([bytes, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes)));

/** A zip archive of these files. */
export function zipOf(files: Record<string, string | Buffer>) {
  const members: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(data);
    const header = fields(
      [2, 20],
      [2, 0x800],
      [2, 8],
      [4, 0],
      [4, crc32(data)],
      [4, packed.length],
      [4, data.length],
      [2, name.length],
      [2, 0],
    );
    directory.push(fields([4, 0x02014b50], [2, 20]), header, fields([2, 0], [2, 0], [2, 0], [4, 0], [4, offset]), name);
    members.push(Buffer.concat([fields([4, 0x04034b50]), header, name, packed]));
    offset += members.at(-1)!.length;
  }
  const index = Buffer.concat(directory);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, members.length],
    [2, members.length],
    [4, index.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...members, index, end]);
}
