import { KnowledgeService, vulnerabilityIndexOf } from '../../src/knowledge/index.js';
import { galaxyCluster } from '../support/graph-files.js';
import { importFiles } from '../support/imports.js';
import { startService, type TestService } from '../support/index.js';
import { cpeMatch, cveFile, kevFile, nvdFile, nvdRecord, range } from './fixtures.js';

const [WIDGET, KESTREL, ELSEWHERE] = ['CVE-2026-1001', 'CVE-2026-1002', 'CVE-2026-1003'];
const affected = (vendor: string, product: string) => [{ vendor, product, versions: [range('1.0.0', '2.0.0')] }];

let service: TestService;
const index = () => vulnerabilityIndexOf({ knowledge: service.get(KnowledgeService).current });
const listInKev = (...rows: [cve: string, vendor: string, product: string][]) =>
  importFiles(service, { 'kev.json': kevFile(rows.map((row) => [...row, '2026-08-01'])) });
const verdictOn = async (product: string, query?: string) =>
  (await service.client.ok('/v2/environment-assessments', { query, environment_context: { products: [product] } }))
    .metadata.applicability[0];

beforeAll(async () => {
  service = await startService();
  await importFiles(service, {
    'widget.json': cveFile(WIDGET, { affected: affected('Acme', 'Widget') }),
    'kestrel.json': cveFile(KESTREL, { affected: affected('Kestrel Project', 'Kestrel') }),
    'nvd.json': nvdFile([
      nvdRecord(ELSEWHERE, [cpeMatch('globex:turbine')], {
        affected: [{ source: 'cna@kestrel.example', affectedData: affected('Kestrel Project', 'Kestrel') }],
      }),
    ]),
  });
  await listInKev([KESTREL, 'Kestrel Project', 'Kestrel']);
});
afterAll(() => service.stop());

it('clears no product that another record ties to an exploited one, with a subject or without', async () => {
  const expected = { status: 'unknown', reason: 'related_product', cves: [KESTREL] };
  expect(await verdictOn('Globex Turbine 1.5.0')).toMatchObject(expected);
  expect(await verdictOn('Globex Turbine 1.5.0', KESTREL)).toMatchObject(expected);
});

it('is kept when the graph changes in other ways', async () => {
  const before = index();
  await importFiles(service, { 'actors.json': galaxyCluster('threat-actor', { 'Lone Pangolin': {} }) });
  expect(index()).toBe(before);
});

it('follows a CVE into KEV and out again', async () => {
  const statusOfWidget = async () => (await verdictOn('Acme Widget 1.5.0')).status;
  expect(await statusOfWidget()).toBe('unaffected');
  await listInKev([KESTREL, 'Kestrel Project', 'Kestrel'], [WIDGET, 'Acme', 'Widget']);
  expect(await statusOfWidget()).toBe('affected');
  await listInKev([KESTREL, 'Kestrel Project', 'Kestrel']);
  expect(await statusOfWidget()).toBe('unaffected');
});

it("finds a CVE by KEV's corrected vendor, though the words are the same", async () => {
  const cve = 'CVE-2026-1004';
  await listInKev([cve, 'Blue', 'Harbour Relay']);
  expect(index().ofVendor('Blue Harbour')).toEqual([]);
  await listInKev([cve, 'Blue Harbour', 'Relay']);
  expect(index().ofVendor('Blue Harbour')).toMatchObject([{ name: cve }]);
});
