import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Files, runTis, startService, type TestService, writeFiles } from '../support/index.js';
import { zipOf } from '../support/zip.js';
import { itOnEmbedded } from './support/one-database.js';
import { cappedAt, peakMiBOf } from './support/processes.js';

const MIB = 2 ** 20;

let service: TestService;
beforeAll(async () => void (service = await startService()));
afterAll(() => service.stop());

/** A few megabytes that unpack to a little over 2 GiB: gzip members may follow one another. */
const bombOf = (start: string, filling: string) =>
  Buffer.concat([gzipSync(start), ...Array(129).fill(gzipSync(Buffer.alloc(16 * MIB, filling)))]);

/** An archive whose one member, which really holds 64 MiB, is said to have another size. */
function zipClaiming(size: number) {
  const zip = zipOf({ 'list.txt': Buffer.alloc(64 * MIB, '\n').fill('a.example', 0, 9) });
  zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

/** An archive whose directory is said to have this many entries, which takes the ZIP64 form. */
function zipWithEntries(count: number) {
  const plain = zipOf({ 'list.txt': 'a.example\n' });
  const [content, end] = [plain.subarray(0, -22), plain.subarray(-22)];
  const record = Buffer.alloc(56 + 20);
  record.write('PK\x06\x06');
  for (const [offset, value] of [
    [4, 44],
    [24, count],
    [32, count],
    [40, end.readUInt32LE(12)],
    [48, end.readUInt32LE(16)],
    [64, content.length],
  ])
    record.writeUInt32LE(value, offset);
  record.write('PK\x06\x07', 56);
  return Buffer.concat([content, record, end.fill(0xff, 8, 20)]);
}

async function importCapped(files: Files) {
  const folder = await writeFiles(files);
  const outcome = await runTis(['import', '--json', folder], { ...service.env, ...cappedAt(128) });
  rmSync(dirname(folder), { recursive: true });
  return outcome;
}

itOnEmbedded(
  'refuses each file past a limit within a small memory, names the limit, and reads the others',
  async () => {
    const list = 'a.example\nb.example\n';
    const refused: Record<string, [Buffer | string, RegExp]> = {
      'long-line.txt': [`${list}# ${'x'.repeat(64 * 1024 - 1)}\n`, /longer than 64 KiB/],
      'endless-line.txt.gz': [bombOf(list, 'x'), /longer than 64 KiB/],
      'endless-comments.txt.gz': [bombOf(list, `# ${'x'.repeat(32_765)}\n`), /2 GiB/],
      'endless-bundle.json.gz': [
        bombOf('{"type":"bundle","id":"bundle--1","objects":[{"type":"indicator"}', ' '),
        /limit|larger than/,
      ],
      'bomb-inside.zip': [zipOf({ 'list.txt.gz': bombOf(list, 'x') }), /longer than 64 KiB/],
      'says-too-much.zip': [zipClaiming(2048 * MIB + 1), /2 GiB/],
      'says-too-little.zip': [zipClaiming(100), /too many bytes|damaged/],
      'many-entries.zip': [zipWithEntries(500_001), /more than 500,000 entries/],
      'three-deep.zip': [zipOf({ 'b.zip': zipOf({ 'c.zip': zipOf({ 'list.txt': list }) }) }), /more than 2 deep/],
    };
    const outcome = await importCapped({
      ...Object.fromEntries(Object.entries(refused).map(([name, [content]]) => [name, content])),
      'longest-line.txt': `c.example\n# ${'x'.repeat(64 * 1024 - 2)}\n`,
      'two-deep.zip': zipOf({ 'b.zip': zipOf({ 'list.txt': 'd.example\n' }) }),
    });

    expect([outcome.status, outcome.stderr]).toEqual([2, expect.stringMatching(/^\s*Peak/)]);
    const { skipped_files, sources } = JSON.parse(outcome.stdout);
    expect(
      Object.fromEntries(skipped_files.map(({ path, cause }) => [/\/local\/([^/]+)/.exec(path)![1], cause])),
    ).toEqual(
      Object.fromEntries(Object.entries(refused).map(([name, [, cause]]) => [name, expect.stringMatching(cause)])),
    );
    expect(sources).toMatchObject([{ added: 2 }]);
    expect(peakMiBOf(outcome)).toBeLessThan(400);
  },
);

itOnEmbedded('reads an archive of rules that is larger than its memory', async () => {
  const rule = (n: number) =>
    `title: Rule ${n}\nlogsource: {product: windows}\ndetection: {a: b}\n#${'x'.repeat(MIB)}\n`;
  const rules = Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`${n}.yml`, rule(n)]));
  const outcome = await importCapped({ 'rules.zip': zipOf(rules) });
  expect(JSON.parse(outcome.stdout).sources).toMatchObject([{ added: 120 }]);
  expect(peakMiBOf(outcome)).toBeLessThan(400);
});
