import fc from 'fast-check';
import { compileGraph } from '../../src/knowledge/graph/compile-graph.js';
import { NearNames, typingErrors } from '../../src/resolution/matching/near-names.js';

const entry = (format: string, key: string, body: object): any => ({
  key,
  evidenceId: `entry--${format}--${key}`,
  part: { format, details: {}, source: { name: format } },
  body: { type: 'actor', ...body },
});

async function entitiesOf(entries: any[]) {
  const graph = await compileGraph({ entries, links: [], servedIds: [] }, () => undefined);
  return Object.fromEntries(
    graph.ofType('actor').map(({ id, entries: joined }) => [id, joined.map(({ key }) => key).join(' ')]),
  );
}

describe('merging', () => {
  const ash = entry('attack', 'ash', { name: 'Ash', externalId: 'G1', aliases: ['Cinder', 'Smoke'] });
  const elm = entry('attack', 'elm', { name: 'Elm', externalId: 'G2', aliases: ['Smoke'] });

  it.each([
    ['by a primary name that is an alias above', { name: 'cinder' }, { 'actor--ash': 'ash x', 'actor--elm': 'elm' }],
    ['by an external id', { name: 'Oak', externalId: 'G2' }, { 'actor--ash': 'ash', 'actor--elm': 'elm x' }],
    [
      'never two groups through a third',
      { name: 'Ash', aliases: ['Elm'] },
      { 'actor--ash': 'ash x', 'actor--elm': 'elm' },
    ],
    [
      'not by a shared alias',
      { name: 'Oak', aliases: ['Cinder'] },
      { 'actor--ash': 'ash', 'actor--elm': 'elm', 'actor--oak': 'x' },
    ],
    [
      'not by a name of two entries',
      { name: 'Smoke' },
      { 'actor--ash': 'ash', 'actor--elm': 'elm', 'actor--smoke': 'x' },
    ],
    ['not across types', { name: 'Ash', type: 'malware' }, { 'actor--ash': 'ash', 'actor--elm': 'elm' }],
  ])('joins %s', async (_, body, expected) =>
    expect(await entitiesOf([ash, elm, entry('galaxy', 'x', body)])).toEqual(expected),
  );

  it("joins a family's variants, but not its namesake for phones or on a platform that ATT&CK rules out", async () => {
    const variant = (family: string, platform: string) =>
      entry('galaxy', family + platform, {
        name: `${family} (${platform})`,
        familyName: family,
        platforms: [platform],
      });
    const tracked = (name: string) => entry('attack', name, { name, externalId: name, platforms: ['Windows'] });
    const variants = [
      variant('Fir', 'Linux'),
      variant('Fir', 'Windows'),
      variant('Fir', 'Android'),
      variant('Oak', 'Linux'),
      variant('Yew', 'Linux'),
      variant('Yew', 'macOS'),
    ];
    expect(
      await entitiesOf([tracked('Fir'), tracked('Oak'), entry('galaxy', 'oak', { name: 'Oak' }), ...variants]),
    ).toEqual({
      'actor--fir': 'Fir FirLinux FirWindows',
      'actor--fir-android': 'FirAndroid',
      'actor--oak': 'Oak oak',
      'actor--oak-linux': 'OakLinux',
      'actor--yew': 'YewLinux YewmacOS',
    });
  });

  it('appends the external id to slugs that collide', async () => {
    const twin = entry('attack', 'twin', { name: 'ASH', externalId: 'G3' });
    expect(await entitiesOf([ash, twin])).toEqual({ 'actor--ash-g1': 'ash', 'actor--ash-g3': 'twin' });
  });

  it('survives revocations that run in a circle', async () => {
    const revoked = (key: string, replacedBy: string) =>
      entry('attack', key, { name: key, status: 'revoked', replacedBy });
    expect(await entitiesOf([revoked('a', 'b'), revoked('b', 'a')])).toEqual({ 'actor--a': 'a', 'actor--b': 'b' });
  });

  it("gives the same entities in any order, loses no entry, and keeps ATT&CK's groups apart", async () => {
    const name = fc.constantFrom('Ash', 'ash', 'Elm', 'Oak', 'Fir', 'Yew', '梅');
    const drafts = fc.array(
      fc.record({
        format: fc.constantFrom('attack', 'galaxy', 'stix'),
        name,
        aliases: fc.array(name, { maxLength: 3 }),
      }),
      { maxLength: 12 },
    );
    await fc.assert(
      fc.asyncProperty(drafts, async (drafted) => {
        const entries = drafted.map(({ format, ...body }, at) =>
          entry(format, `${format}${at}`, { ...body, externalId: format === 'attack' ? `G${at}` : undefined }),
        );
        const entities = await entitiesOf(entries);
        expect(await entitiesOf(entries.toReversed())).toEqual(entities);
        expect(
          Object.values(entities)
            .flatMap((keys) => keys.split(' '))
            .sort(),
        ).toEqual(entries.map(({ key }) => key).sort());
        for (const keys of Object.values(entities)) expect(keys).not.toMatch(/attack.*attack/);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('near names', () => {
  it.each([
    ['heron', 'herno', 1],
    ['heron', 'hreno', 2],
    ['heron', 'herron', 1],
    ['heron', 'harun', 2],
  ])('%s is %s with %d errors', (a, b, errors) => expect(Math.min(typingErrors(a, b), 2)).toBe(errors));

  it('finds what comparing with every key finds, and never changes a digit', () => {
    const key = fc.stringMatching(/^[abcxyz12]{3,7}$/);
    const digits = (text: string) => text.match(/\d+/g)?.join();
    fc.assert(
      fc.property(fc.uniqueArray(key, { minLength: 30, maxLength: 60 }), key, (keys, typed) => {
        const index = new NearNames();
        for (const known of keys) index.add(known);
        const expected = keys.filter((known) => digits(known) === digits(typed) && typingErrors(typed, known) <= 2);
        expect(
          index
            .near(typed)
            .map((near) => near.key)
            .sort(),
        ).toEqual(expected.sort());
      }),
      { seed: 1 },
    );
  });
});
