import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { StarterSet } from '../../src/sources/index.js';
import { startService, type TestService } from '../support/index.js';

const hasCurl = spawnSync('sh', ['-c', 'curl --help all | grep -q fail-with-body']).status === 0;

(hasCurl ? describe : describe.skip)('the shell examples, which need a recent curl', () => {
  let service: TestService;
  beforeAll(async () => {
    service = await startService();
    await service.get(StarterSet).load();
  });
  afterAll(() => service.stop());

  it.each([
    ['README.md', ['"canonical_name":"APT29"', '"recommended_pivots":[{']],
    [
      'docs/api.md',
      [
        '"match_type":"alias"',
        '"stance":"supports"',
        'malware--cobalt-strike',
        '"sector_match":true',
        'Solorigate',
        '"step_id":"hunt-pivots"',
      ],
    ],
  ])('of %s answer on the starter set', async (page, expected) => {
    const script = [...readFileSync(page, 'utf8').matchAll(/^```sh\n(.*?)^```/gms)]
      .map(([, block]) => block)
      .join('\n');
    const env = { PATH: process.env.PATH, TIS_URL: service.url, TIS_API_KEY: service.account.key.token };
    const { stdout } = await promisify(execFile)('sh', ['-ec', script], { env });
    for (const text of expected) expect(stdout).toContain(text);
  });
});
