import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { importPaths } from '../support/imports.js';
import { sharedPath, startCorpusService, startService, type TestService } from '../support/index.js';
import { allItems, comparable, hydrateEveryId, idsOf } from '../support/replies.js';

const current = (path: string) => sharedPath('corpus/current', path);

async function resolveAll({ client }: TestService, requests: object[]) {
  const resolutions: any[] = [];
  for (let start = 0; start < requests.length; start += 50) {
    const { items } = await client.ok('/v2/entity-resolution/batch', { items: requests.slice(start, start + 50) });
    resolutions.push(...items.map(({ result }) => result.resolution));
  }
  return resolutions;
}

const groups = new Map<string, string>(
  ['enterprise', 'mobile', 'ics']
    .flatMap(
      (domain) => JSON.parse(gunzipSync(readFileSync(current(`attack/${domain}-attack.json.gz`))).toString()).objects,
    )
    .filter((object) => object.type === 'intrusion-set' && !object.revoked && !object.x_mitre_deprecated)
    .map((group) => [group.id, group.name]),
);

describe('with the whole corpus', () => {
  let service: TestService;
  beforeAll(async () => (service = await startCorpusService()));
  afterAll(() => service.stop());

  it('gets at least 98% of the labelled resolutions right, and resolves none wrongly', async () => {
    const cases = readFileSync(sharedPath('cases/resolution.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const resolutions = await resolveAll(
      service,
      cases.map(({ query, expected_types }) => ({ query, expected_types })),
    );
    const misses = cases.flatMap(({ query, status, name, id, type }, at) => {
      const got = resolutions[at];
      const sameEntity =
        (!name || name.some((one) => one.toLowerCase() === got.canonical_name?.toLowerCase())) &&
        (!id || id === got.canonical_id) &&
        (!type || type === got.entity_type);
      return status.includes(got.status) && (got.status !== 'resolved' || sameEntity)
        ? []
        : [{ query, status: got.status, id: got.canonical_id }];
    });
    console.info(`Resolution: ${cases.length - misses.length} of ${cases.length} right`, misses);
    expect(misses.filter(({ status }) => status === 'resolved')).toEqual([]);
    expect(misses.length / cases.length).toBeLessThanOrEqual(0.02);
  });

  it("resolves each ATT&CK group's name to an entity of its own", async () => {
    const names = [...groups.values()];
    const asActors = await resolveAll(
      service,
      names.map((query) => ({ query, expected_types: ['actor'] })),
    );
    expect(asActors.map(({ canonical_name }) => canonical_name)).toEqual(names);
    expect(new Set(idsOf(asActors)).size).toBe(names.length);
    // Untyped, a name may be ambiguous with ATT&CK's software of that name, and nothing else.
    for (const [at, { status, candidates }] of (
      await resolveAll(
        service,
        names.map((query) => ({ query })),
      )
    ).entries()) {
      expect(idsOf(candidates.slice(0, status === 'resolved' ? 1 : 2))).toContain(asActors[at].canonical_id);
    }
  });

  it('takes an agent from Midnight Blizzard to an assessment, and every id on the way hydrates', async () => {
    const { client } = service;
    const { resolution } = await client.ok('/v2/entity-resolution', { query: 'Midnight Blizzard' });
    expect(resolution.canonical_id).toBe('actor--apt29');
    const subject = { entity_type: 'actor', canonical_id: resolution.canonical_id };
    const related = await allItems(client, '/v2/relationships', {
      subject,
      relationship_types: ['technique', 'malware', 'sector', 'country'],
      max_results: 25,
    });
    const techniques = await Promise.all(
      idsOf(related)
        .filter((id) => id.startsWith('technique--'))
        .map((id) => client.ok(`/v2/entities/${id}`)),
    );
    expect(techniques.filter(({ metadata }) => metadata.domains.includes('enterprise-attack'))).toHaveLength(66);
    expect(idsOf(related)).toEqual(
      expect.arrayContaining(['malware--sunburst', 'malware--cobalt-strike', 'sector--think-tanks', 'country--us']),
    );

    const chain = await allItems(client, '/v2/relationships', {
      query: 'T1059.001',
      relationship_types: ['detection_strategy', 'analytic', 'data_component', 'data_source'],
    });
    for (const query of ['DET0455', 'AN1252', 'Process Creation', 'WinEventLog:Sysmon']) {
      const back = await client.ok('/v2/entity-resolution', { query });
      expect(idsOf(chain)).toContain(back.resolution.canonical_id);
      expect(
        idsOf(
          await allItems(client, '/v2/relationships', { query, relationship_types: ['technique'], max_results: 100 }),
        ),
      ).toContain('technique--t1059.001');
    }

    const evidence = await client.ok('/v2/evidence', { subject, max_results: 50 });
    const assessment = await client.ok('/v2/actor-assessments', { subject, options: { detail_level: 'deep' } });
    expect(assessment.signals.recommended_action_type).toBe('hunt');
    const { failed, tried } = await hydrateEveryId(client, [related, chain, evidence, assessment]);
    expect([failed, tried > 300]).toEqual([[], true]);
  });
});

it('answers the same after another order of imports that starts from the older ATT&CK release', async () => {
  const [fresh, upgraded] = await Promise.all([startService(), startService()]);
  try {
    const upgrade = async () => {
      await importPaths(upgraded, [current('kev'), current('misp-galaxy'), sharedPath('corpus/history/attack-v18.1')]);
      expect((await upgraded.client.ok('/v2/entities/technique--t1562.001')).canonical_id).toBe('technique--t1562.001');
      await importPaths(
        upgraded,
        ['mobile', 'ics', 'enterprise'].map((domain) => current(`attack/${domain}-attack.json.gz`)),
      );
    };
    await Promise.all([importPaths(fresh, [current('attack'), current('misp-galaxy'), current('kev')]), upgrade()]);
    expect((await upgraded.client.ok('/v2/entities/technique--t1562.001')).canonical_id).toBe('technique--t1685');

    const queries = [
      ...[...groups.values()].filter((_, at) => at % 4 === 0),
      'T1562.001',
      'TA0005',
      'Cobalt Strike',
      'Process Creation',
      'Energy',
      'CVE-2021-44228',
    ];
    const repliesOf = async ({ client }: TestService) => {
      const { counts } = await client.ok('/v2/health');
      const asked = { resolution: { include_aliases: true, include_metadata: true } };
      const replies = await Promise.all(
        queries.flatMap((query) => [
          client.post('/v2/relationships', { query, max_results: 100, ...asked }),
          client.post('/v2/evidence', { query, max_results: 50 }),
          client.post('/v2/threat-assessments', { query }),
        ]),
      );
      return comparable([counts, ...replies.map(({ body }) => body)]);
    };
    expect(await repliesOf(upgraded)).toEqual(await repliesOf(fresh));
  } finally {
    await Promise.all([fresh.stop(), upgraded.stop()]);
  }
}, 300_000);
