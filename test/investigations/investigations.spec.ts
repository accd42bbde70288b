import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { galaxyCluster, WORLD_FILES } from '../support/graph-files.js';
import { importFiles } from '../support/imports.js';
import { AGENT_CONTEXT, runTis, startService, type TestService } from '../support/index.js';
import { comparable, hydrateEveryId } from '../support/replies.js';

const LONG_URL = `https://long.example/${'a'.repeat(8000)}`;

let service: TestService;
beforeAll(async () => {
  service = await startService();
  await importFiles(service, {
    ...WORLD_FILES,
    'rats.json': galaxyCluster('rat', { 'Blink\u001b[2J\u009b31m\u202eRat': { synonyms: ['BlinkRat'] } }),
    'blocklist.txt': 'https://drop.bad-host.example/a.bin\n',
    'long.txt': [1, 2, 3, 4, 5, 6].map((number) => `${LONG_URL}?${number}\n`).join(''),
    'wave.json': {
      Event: {
        info: 'A wave of long links',
        Attribute: Array.from({ length: 12 }, (_, at) => ({ type: 'url', value: `${LONG_URL}/wave/${at}` })),
      },
    },
  });
});
afterAll(() => service.stop());

describe('an investigation', () => {
  it.each([
    ['Velvet Heron', 'actor_assessment', 23],
    ['Zentrafold', 'threat_assessment', 23],
    ['GateCrash', 'cve_assessment', 23],
    ['hxxps://drop.bad-host[.]example/a.bin', 'ioc_assessment', 21],
    ['https://nobody-lists.example/this', 'ioc_assessment', 21],
  ])('of %s runs the %s, and costs the sum of its steps', async (query, assessment_type, credits) => {
    const { body, charged } = await service.client.post('/v2/investigations', { query });
    expect(body).toMatchObject({ resolution: { status: 'resolved' }, assessment: { assessment_type } });
    expect(body.hunt_pivots.recommended_pivots.length).toBeGreaterThan(0);
    expect([charged, body.metadata.steps.reduce((sum, step) => sum + step.credits, 0)]).toEqual([credits, credits]);
  });

  it('gives what the single operations give, and ids that hydrate', async () => {
    const reply = await service.client.ok('/v2/investigations', { query: 'APT91' });
    const subject = reply.assessment.subject;
    expect(comparable(reply.assessment)).toEqual(
      comparable(await service.client.ok('/v2/actor-assessments', { subject })),
    );
    expect(reply.evidence.items).toEqual((await service.client.ok('/v2/evidence', { subject, max_results: 6 })).items);
    expect(reply.relationships.items).toEqual(
      (await service.client.ok('/v2/relationships', { subject, max_results: 12 })).items,
    );
    expect((await hydrateEveryId(service.client, reply)).failed).toEqual([]);
  });

  it.each([
    ['Quillon', 'ambiguous'],
    ['nobody at all', 'not_found'],
  ])('of %s is %s, and is charged for its resolution alone', async (query, status) => {
    expect(await service.client.post('/v2/investigations', { query })).toMatchObject({
      charged: 1,
      body: { resolution: { status }, assessment: null },
    });
  });

  it('is refused, uncharged, when the account can pay for only some steps', async () => {
    const account = await service.newAccount({ credits: 22 });
    expect(await account.client.post('/v2/investigations', { query: 'APT91' })).toMatchObject({
      status: 402,
      body: { requested_credits: 23, available_credits: 22 },
    });
    expect((await account.console.post('/v2/console/investigations', { query: 'Quillon' })).charged).toBe(1);
    expect(await account.balance()).toBe(21);
  });

  it("weighs the caller's environment", async () => {
    const environment_context = {
      sector: 'energy',
      regions: ['Norway'],
      platforms: ['Linux'],
      products: ['Examplesoft Gateway'],
    };
    const actor = await service.client.ok('/v2/investigations', { query: 'APT91', environment_context });
    expect([
      actor.assessment.signals.sector_match,
      actor.assessment.signals.region_match,
      actor.hunt_pivots.metadata.platforms,
    ]).toEqual([true, true, ['Linux']]);
    const cve = await service.client.ok('/v2/investigations', { query: 'GateCrash', environment_context });
    expect(cve.assessment).toMatchObject({
      assessment_type: 'environment_assessment',
      signals: { recommended_action_type: 'validate_exposure' },
    });
  });

  it('keeps a brief reply small for a large inventory, showing the products that matter', async () => {
    const products = [...Array.from({ length: 500 }, (_, at) => `Unheard Of ${at}.0`), 'Examplesoft Gateway'];
    const request = { query: 'GateCrash', environment_context: { products }, options: { detail_level: 'brief' } };
    const { text, body } = await service.client.post('/v2/investigations', request);
    expect(Buffer.byteLength(text)).toBeLessThan(16_000);
    const { applicability, applicability_counts } = body.assessment.metadata;
    expect(applicability.map(({ product }) => product)).toEqual([...products.slice(0, 4), 'Examplesoft Gateway']);
    expect([applicability_counts.unknown, body.metadata.truncated]).toEqual([501, true]);
  });

  it('lists fewer products where they are long', async () => {
    const products = Array.from({ length: 100 }, () => ({ product: 'Examplesoft Gateway', ref: 'r'.repeat(1000) }));
    const request = { query: 'GateCrash', environment_context: { products } };
    const { text, body } = await service.client.post('/v2/investigations', request);
    expect(Buffer.byteLength(text)).toBeLessThan(64_000);
    expect([body.assessment.metadata.applicability_counts.unknown, body.metadata.truncated]).toEqual([100, true]);
  });
});

it('gives a client that openapi-typescript generates, which compiles and investigates', async () => {
  const node = (...args: string[]) =>
    promisify(execFile)(process.execPath, args).catch((error) =>
      Promise.reject(new Error(error.stdout + error.stderr)),
    );
  mkdirSync('.cache', { recursive: true });
  const folder = resolve(mkdtempSync('.cache/client-'));
  try {
    writeFileSync(join(folder, 'openapi.json'), await (await fetch(`${service.url}/openapi.json`)).text());
    await node(
      'node_modules/openapi-typescript/bin/cli.js',
      join(folder, 'openapi.json'),
      '--default-non-nullable=false',
      '-o',
      join(folder, 'api.d.ts'),
    );
    writeFileSync(
      join(folder, 'client.ts'),
      `import createClient from 'openapi-fetch';
      import type { components, paths } from './api.js';
      const client = createClient<paths>({ baseUrl: '${service.url}', headers: { Authorization: '${service.client.authorization}' } });
      const agent_context: components['schemas']['AgentContext'] = ${JSON.stringify(AGENT_CONTEXT)};
      const { data } = await client.POST('/v2/entity-resolution', { body: { agent_context, query: 'Velvet Heron' } });
      const subject = { entity_type: data!.resolution.entity_type!, canonical_id: data!.resolution.canonical_id! };
      const evidence = await client.POST('/v2/evidence', { body: { agent_context, subject } });
      const related = await client.POST('/v2/relationships', { body: { subject, relationship_types: ['campaign'] } });
      const hunt = await client.POST('/v2/hunt-pivots', { body: { agent_context, subject } });
      const assessment = await client.POST('/v2/actor-assessments', { body: { agent_context, subject } });
      // @ts-expect-error The types are strict enough to refuse a number.
      const refusal = await client.POST('/v2/investigations', { body: { agent_context, query: 7 } });
      console.log(JSON.stringify([evidence.data?.items[0]?.stance, related.data?.items[0]?.canonical_name, hunt.data?.mode,
        assessment.data?.signals.recommended_action_type, refusal.error?.error_code]));`,
    );
    const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', skipLibCheck: true, types: [] };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['client.ts'] }));
    await node('node_modules/typescript/bin/tsc', '-p', folder);
    expect(JSON.parse((await node(join(folder, 'client.js'))).stdout)).toEqual([
      'supports',
      'Operation Lantern Fall',
      'subject_led',
      'hunt',
      'validation_error',
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

describe('a long URL', () => {
  const investigate = (query: string, detail_level: string) =>
    service.client.post('/v2/investigations', { query, options: { detail_level } });

  it.each([
    ['listed with others as long', `${LONG_URL}?1`, 'malicious'],
    ['listed with another query string', `${LONG_URL}?0`, 'suspicious'],
    ['unlisted', `${LONG_URL}b`, 'unknown'],
    ['nine times as long once normalised', `https://long.example/${'界'.repeat(8000)}`, 'unknown'],
  ])('%s is judged whole, within the size of each level', async (_, query, disposition) => {
    for (const [level, most] of Object.entries({ brief: 16_000, standard: 64_000 })) {
      const { body, text } = await investigate(query, level);
      expect(body.assessment.signals.disposition).toBe(disposition);
      expect(Buffer.byteLength(text)).toBeLessThan(most);
    }
  });

  it.each([
    ['brief', LONG_URL.slice(0, 1000)],
    ['standard', LONG_URL],
  ])('stands whole in the resolution at %s', async (level, query) =>
    expect((await investigate(query, level)).body.resolution.canonical_name).toBe(query),
  );

  it('is abridged among relationships, and whole by its id', async () => {
    const { subject } = await service.client.ok('/v2/ioc-assessments', { query: `${LONG_URL}/wave/0` });
    const { text, body } = await service.client.post('/v2/relationships', { subject });
    expect([body.items.length, Buffer.byteLength(text) < 64_000]).toEqual([10, true]);
    expect((await service.client.get(`/v2/entities/${body.items[0].canonical_id}`)).text).toContain(
      `${LONG_URL}/wave/`,
    );
  });

  it('is never taken for another when sent back abridged', async () => {
    const assessAgain = async (query: string) => {
      const { subject } = (await investigate(query, 'brief')).body.assessment;
      return (await service.client.post('/v2/ioc-assessments', { subject })).body;
    };
    expect((await assessAgain(`${LONG_URL}?1`)).subject.canonical_name).toBe(`${LONG_URL}?1`);
    expect((await assessAgain(`${LONG_URL}b`)).error_code).toBe('entity_not_resolved');
  });
});

describe('tis investigate', () => {
  const remote = (...args: string[]) =>
    runTis(['investigate', '--url', service.url, ...args], { TIS_API_KEY: service.account.key.token });

  it('reads the local database for free, and says what a server says', async () => {
    const balance = await service.account.balance();
    const local = await runTis(['investigate', 'Velvet', 'Heron'], service.env);
    expect([local.status, await service.account.balance()]).toEqual([0, balance]);
    expect(local.stdout).toMatch(/^APT91 {2}actor, also called Velvet Heron\nTHIS \w+ {2}action: hunt .*\n\nWhy\n/);
    expect(local.stdout).toContain('    https://attack.example/G9001\n');
    expect((await remote('Velvet Heron')).stdout).toBe(local.stdout);
  });

  it('heads a CVE with its urgency, and with applicability only when given a product', async () => {
    expect((await remote('GateCrash')).stdout).toMatch(/\n(IMMEDIATE|THIS WEEK) {2}known to be exploited/);
    expect((await remote('GateCrash', '--product', 'Examplesoft Gateway')).stdout).toMatch(/\nUNKNOWN {2}known/);
  });

  it('shows indicators defanged, and no control character from a source', async () => {
    const { stdout } = await remote('https://drop.bad-host.example/a.bin');
    expect(stdout).toMatch(/^hxxps:\/\/drop\[\.\]bad-host\[\.\]example\/a\.bin {2}url\nMALICIOUS/);
    expect(stdout).not.toContain('bad-host.example');
    for (const flags of [[], ['--json']]) {
      const printed = (await remote('BlinkRat', ...flags)).stdout;
      expect(printed).toContain('31m');
      expect(printed.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    }
  });

  it('lists the candidates of an ambiguous name, and names what is wrong with a key', async () => {
    expect(await remote('Quillon')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('malware--quillon: Quillon (malware)'),
    });
    expect((await remote('--type', 'malware', '--type', 'campaign', 'Quillon')).status).toBe(0);
    expect(await runTis(['investigate', '--url', service.url, 'x'], { TIS_API_KEY: 'a:b' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('answered 401'),
    });
  });
});
