import fc from 'fast-check';
import { encodeRecord } from '../../src/knowledge/store/encode-row.js';
import { UnreadableInput } from '../../src/sources/files/input-file.js';
import { FORMAT_NAMES } from '../../src/sources/index.js';
import { hex } from '../indicators/fixtures.js';
import { parse } from '../sources/parse.js';
import { importFiles, startService } from '../support/index.js';
import { mutatedFile, runs } from './mutations.js';
import { SAMPLES } from './samples.js';

it('has a readable sample of every format', async () => {
  const read = await Promise.all(Object.entries(SAMPLES).map(([name, sample]) => parse(name, sample)));
  expect(new Set(read.map(({ format }) => format))).toEqual(new Set(FORMAT_NAMES));
  expect(read.flatMap(({ rows }) => rows.filter(({ malformed }) => malformed))).toEqual([]);
});

it.each(Object.keys(SAMPLES))('reads a damaged %s, or refuses it by name', async (name) => {
  const { format } = await parse(name, SAMPLES[name]);
  await fc.assert(
    fc.asyncProperty(mutatedFile(SAMPLES[name]), fc.boolean(), async (text, isForced) => {
      try {
        const { rows } = await parse(name, text, isForced ? format : undefined);
        for (const row of rows) if (!('skipped' in row)) encodeRecord(row, 1);
      } catch (error) {
        if (!(error instanceof UnreadableInput)) throw error;
      }
    }),
    runs(30),
  );
});

const SUBJECTS = ['loader.example', '192.0.2.1', hex('a'), 'CVE-2026-10001', 'Teal Otter', 'InkDrop', 'G9001', 'T9059'];
const environment_context = { products: ['Examplesoft Gateway 1.2'], sector: 'energy' };
const REQUESTS: [path: string, body: object][] = [
  ...SUBJECTS.flatMap((query): [string, object][] => [
    ['/v2/investigations', { query, environment_context }],
    ['/v2/intel-search', { query, time_window_days: 3650 }],
  ]),
  ['/v2/extractions', { text: `${SUBJECTS.join(' and ')} in Norway` }],
  ['/v2/environment-assessments', { environment_context }],
  ['/v2/prioritize', { environment: { products: environment_context.products, industry: 'energy' } }],
];

it('stores whatever it accepts, and answers from it', async () => {
  const service = await startService();
  const round = fc.record(Object.fromEntries(Object.entries(SAMPLES).map(([name, file]) => [name, mutatedFile(file)])));
  try {
    for (const files of fc.sample(round, runs(2))) {
      const { skipped_files } = await importFiles(service, files, { settings: { maxTlp: 'red' } });
      expect(skipped_files.filter(({ cause }) => cause.startsWith('not laid out'))).toEqual([]);
      const replies = await Promise.all(REQUESTS.map(([path, body]) => service.client.post(path, body)));
      const cited = new Set(
        replies.flatMap(({ text }) => text.match(/(?<="(?:evidence_id|id)":")[^"]+--[^"]+/g) ?? []),
      );
      const records = [...cited].slice(0, 20).map((id) => service.client.get(`/v2/evidence/${encodeURIComponent(id)}`));
      const failed = [...replies, ...(await Promise.all(records))].filter(({ status }) => ![200, 400].includes(status));
      expect(failed.map(({ text }) => text)).toEqual([]);
    }
  } finally {
    await service.stop();
  }
}, 3_600_000);
