import { readFileSync } from 'node:fs';
import { importPaths } from '../support/imports.js';
import { sharedPath, startCorpusService, type TestService } from '../support/index.js';

let service: TestService;
beforeAll(async () => void (service = await startCorpusService()));
afterAll(() => service.stop());

it('judges the labelled indicators: 98% right, nothing benign called malicious, nothing listed called benign', async () => {
  const cases = readFileSync(sharedPath('cases/indicators.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const wrong = [];
  for (const { query, disposition: accepted, attribution } of cases) {
    const { signals, metadata } = await service.client.ok('/v2/ioc-assessments', { query });
    const names = metadata.attributions.map((name: string) => name.toLowerCase());
    const isAccepted = accepted.includes(signals.disposition);
    const isHarmful = !isAccepted && ['malicious', 'benign'].includes(signals.disposition);
    if (!isAccepted || (attribution && !names.includes(attribution.toLowerCase())))
      wrong.push({ query, given: signals.disposition, names, isHarmful });
  }
  expect(wrong.filter(({ isHarmful }) => isHarmful)).toEqual([]);
  expect(wrong.slice(Math.floor(cases.length * 0.02))).toEqual([]);
});

it('holds every record of the feeds, and rewrites none on reading them again', async () => {
  const counts = {
    feodo: 5,
    ipsum: 120_430,
    malwarebazaar: 846,
    threatfox: 4516,
    urlhaus: 13_284,
    warninglists: 204_006,
  };
  const folders = Object.keys(counts).map((name) =>
    sharedPath('corpus/current', name.replace('warninglists', 'misp-warninglists')),
  );
  const { sources, skipped_files } = await importPaths(service, folders);
  expect(skipped_files).toEqual([]);
  expect(sources).toMatchObject(
    Object.entries(counts).map(([name, unchanged]) => ({
      name,
      unchanged,
      added: 0,
      changed: 0,
      withdrawn: 0,
      skipped: 0,
    })),
  );
});

it('names each invalid file with its cause', async () => {
  const paths = ['misp-events/eset', 'misp-events/infoblox-feed.zip', 'stix/talos-2022-2025.zip', 'lists'];
  const { skipped_files, warnings } = await importPaths(
    service,
    paths.map((path) => sharedPath('corpus/current', path)),
  );
  expect(skipped_files.map(({ cause }) => /invalid JSON|STIX 1/.exec(cause)?.[0])).toEqual([
    'invalid JSON',
    ...Array(5).fill('STIX 1'),
  ]);
  expect(warnings.join().match(/[0-9a-f]{8}-[0-9a-f-]{27}/g)).toHaveLength(5);
});

it('reads the earlier shapes of the same feeds', async () => {
  const paths = [
    'feodo/ipblocklist-2021-10-02.csv',
    'urlhaus/recent-2022-09-13-excerpt.csv',
    'threatfox/recent-2026-02-13.json.gz',
  ];
  const { sources } = await importPaths(
    service,
    paths.map((path) => sharedPath('corpus/history', path)),
    { source: 'history', forceSource: true },
  );
  expect(sources).toMatchObject([{ files: 3, skipped: 0, withdrawn: 0 }]);
  expect(sources[0].added).toBeGreaterThan(375 + 150);
});
