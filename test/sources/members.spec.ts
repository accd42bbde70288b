import { importFiles } from '../support/imports.js';
import { startService, type TestService } from '../support/index.js';

let service: TestService;
beforeAll(async () => (service = await startService()));
afterAll(() => service.stop());

/** Long enough to be read as a stream. */
const longList = (label: string) => Array.from({ length: 5000 }, (_, at) => `${label}-${at}.example\n`).join('');
const isHeld = async (label: string) =>
  (await service.client.ok(`/v2/entities/domain--${label}-7.example`)).metadata.known;
const held = (...labels: string[]) => Promise.all(labels.map(isHeld));
const ours = { source: 'ours' };

it('keeps lists of one name in one import side by side, and withdraws what the next import lacks', async () => {
  await importFiles(
    service,
    { 'a/iocs.txt': longList('alder'), 'b/iocs.txt': 'birch-7.example\n', 'c/iocs.txt': longList('cedar') },
    ours,
  );
  expect(await held('alder', 'birch', 'cedar')).toEqual([true, true, true]);
  await importFiles(
    service,
    { 'a/iocs.txt': longList('alder'), 'c/iocs.txt': longList('damson'), 'unrelated.json': '{"a":' },
    ours,
  );
  expect(await held('alder', 'birch', 'cedar', 'damson')).toEqual([true, false, false, true]);
});

it('undoes a list that fails half-way, keeps its neighbours, and then withdraws nothing', async () => {
  const failing = `${longList('fir').repeat(5)}${'x'.repeat(70_000)}\n`;
  const report = await importFiles(
    service,
    { 'a/iocs.txt': longList('elm'), 'b/iocs.txt': failing, 'c/iocs.txt': longList('gorse') },
    ours,
  );
  expect([report.skipped_files[0].cause, report.warnings[0]]).toEqual([
    expect.stringMatching(/64 KiB/),
    expect.stringMatching(/^Nothing is withdrawn/),
  ]);
  expect(await held('alder', 'elm', 'fir', 'gorse')).toEqual([true, true, false, true]);
});
