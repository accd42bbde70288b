import { readFileSync } from 'node:fs';
import { sharedPath, startCorpusService, type TestService } from '../support/index.js';
import { probesByCve } from './nvd-ranges.js';

let service: TestService;
beforeAll(async () => void (service = await startCorpusService()));
afterAll(() => service.stop());

/** Each CVE against its own products. */
async function assessAll(questions: [string, unknown[]][]): Promise<any[][]> {
  const answers = [];
  for (let start = 0; start < questions.length; start += 50) {
    const { items } = await service.client.ok('/v2/assessments/batch', {
      items: questions.slice(start, start + 50).map(([query, products]) => ({
        assessment_type: 'environment_assessment',
        payload: { query, environment_context: { products }, options: { detail_level: 'brief' } },
      })),
    });
    answers.push(...items.map(({ result }: any) => result.metadata.applicability));
  }
  return answers;
}

it('judges the labelled products: 95% right, and none wrongly affected or unaffected', async () => {
  const cases = readFileSync(sharedPath('cases/applicability.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const answers = await assessAll(cases.map(({ cve, product }) => [cve, [product]]));
  const wrong = cases
    .map((labelled, at) => ({ ...labelled, given: answers[at][0] }))
    .filter(({ status, given }) => !status.includes(given.status));
  console.info(`${cases.length - wrong.length} of ${cases.length} labelled products are right`);
  expect(wrong.filter(({ given }) => given.status !== 'unknown')).toEqual([]);
  expect(wrong.slice(Math.floor(cases.length * 0.05))).toEqual([]);
});

it("clears no version inside one of NVD's ranges, and condemns no fix", async () => {
  const probed = probesByCve();
  const answers = await assessAll(probed.map(([cve, probes]) => [cve, probes.flatMap(({ cpe, text }) => [cpe, text])]));
  const results = probed.flatMap(([cve, probes], row) =>
    answers[row].map((answer, at) => ({ ...answer, cve, kind: probes[at >> 1].kind, form: at % 2 ? 'text' : 'cpe' })),
  );
  const tally: Record<string, number> = {};
  for (const { form, kind, status, reason } of results) {
    const outcome = `${form} ${kind}: ${status === 'unknown' ? `unknown, ${reason}` : status}`;
    tally[outcome] = (tally[outcome] ?? 0) + 1;
  }
  console.info(
    Object.entries(tally)
      .map((line) => line.join(' '))
      .sort()
      .join('\n'),
  );

  const inside = results.filter(({ kind }) => kind === 'inside');
  // The one exception: the version that the CNA names as the fix is unaffected, whatever NVD says.
  const isCnaFix = ({ reason, decided_by }: any) => reason === 'fixed_version' && decided_by === 'cna';
  expect(inside.filter((result) => result.status === 'unaffected' && !isCnaFix(result))).toEqual([]);
  expect(results.filter(({ kind, status }) => kind === 'fix' && status === 'affected')).toEqual([]);
  expect(inside.filter(({ status }) => status === 'affected').length / inside.length).toBeGreaterThan(0.96);
});

it.each([
  ['CVE-2026-68820', 'Windows 10 22H2 build 19045.3803', 'affected'],
  ['CVE-2019-1069', 'Microsoft Windows Server 2019', 'unknown'],
  ['CVE-2024-21410', 'Microsoft Exchange 15.2.1544.4', 'unaffected'],
  ['CVE-2026-6973', 'Ivanti EPMM 12.7.0.0', 'affected'],
  ['CVE-2025-20362', 'Cisco ASA 9.16(4)57', 'affected'],
  ['CVE-2025-43300', 'Cisco IOS 15.2(4)M3', 'unaffected'],
  ['CVE-2025-43300', 'iPadOS 17.7.10', 'unaffected'],
  ['CVE-2024-9680', 'Firefox ESR 115.17.0', 'unaffected'],
  ['CVE-2026-31431', 'Linux 5.15.0-91-generic', 'unknown'],
  ['CVE-2025-55182', 'pkg:npm/next@15.1.0', 'affected'],
  ['CVE-2026-42499', 'go1.25.3', 'affected'],
  ['CVE-2020-7796', 'Zimbra Collaboration 8.8.15 P30', 'unaffected'],
  ['CVE-2026-5845', 'GitHub Enterprise Server 3.19.4', 'affected'],
])('%s against %s is %s', async (cve, product, status) => {
  expect(await assessAll([[cve, [product]]])).toMatchObject([[{ status }]]);
});
