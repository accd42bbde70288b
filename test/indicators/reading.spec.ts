import fc from 'fast-check';
import { readWarningPattern } from '../../src/knowledge/index.js';
import { TextLineReader } from '../../src/sources/formats/indicators/lists/text-lines.js';
import { jsonMembers } from '../../src/sources/formats/reading/json-members.js';
import { readTime } from '../../src/sources/formats/reading/times.js';
import { confidenceOf } from '../../src/sources/formats/indicators/values.js';
import { readPattern } from '../../src/sources/formats/indicators/stix/pattern.js';
import { hex } from './fixtures.js';

describe('STIX patterns', () => {
  const valuesOf = (pattern: string) => {
    const reading = readPattern(pattern);
    return 'groups' in reading
      ? reading.groups.flat().map(({ name, port }) => (port ? `${name}:${port}` : name))
      : reading.refusal;
  };
  const several = 'a pattern that needs several conditions at once';

  it.each([
    ["[domain-name:value='Bad.Example']", ['bad.example']],
    ["[ipv4-addr:value = '192.0.2.1/32']", ['192.0.2.1']],
    ["[url:value = 'http://bad.example/it\\'s AND more.js']", ["http://bad.example/it's%20AND%20more.js"]],
    ["[domain-name:value = 'a.example' OR ipv4-addr:value = '192.0.2.1']", ['a.example', '192.0.2.1']],
    [
      "([domain-name:value = 'a.example'] OR [domain-name:value IN ('b.example', 'c.example')]) WITHIN 5 SECONDS",
      ['a.example', 'b.example', 'c.example'],
    ],
    [
      "[network-traffic:dst_ref.type = 'ipv4-addr' AND network-traffic:dst_ref.value = '192.0.2.1' AND network-traffic:dst_port = 443]",
      ['192.0.2.1:443'],
    ],
    [`[(file:name = 'a.zip') AND file:hashes.'SHA-256' = '${hex('a')}']`, [hex('a')]],
    [
      `[file:hashes.MD5 = '${hex('a', 32)}' AND file:hashes.SHA256 = '${hex('b')}' AND file:hashes.IMPHASH = '${hex('c', 32)}']`,
      [hex('a', 32), hex('b')],
    ],
    [
      "[domain-name:value = 'a.example' OR (domain-name:value = 'b.example' AND domain-name:resolves_to_refs[*].value = '192.0.2.1')]",
      ['a.example'],
    ],
    ["[domain-name:value = 'a.example'] AND [ipv4-addr:value = '192.0.2.1']", several],
    ["[domain-name:value = 'a.example'] FOLLOWEDBY [url:value = 'http://b.example/']", several],
    ["[ipv4-addr:value = '192.0.2.1'] REPEATS 50 TIMES", several],
    ["[email-message:from_ref.value = 'a@example.com' AND email-message:subject = 'Invoice']", several],
    ["[network-traffic:src_ref.value = '192.0.2.1' AND network-traffic:dst_ref.value = '192.0.2.2']", several],
    ["[domain-name:value != 'a.example']", 'a kind of value that is not kept'],
    ["[domain-name:value NOT IN ('a.example')]", 'a kind of value that is not kept'],
    ["[url:value LIKE 'http://a.example/%']", 'a kind of value that is not kept'],
    ["[file:name = 'update.zip']", 'a kind of value that is not kept'],
    ["[domain-name:value = 'a.example'", 'unreadable STIX pattern'],
    ['('.repeat(5000), 'unreadable STIX pattern'],
  ])('%.120s', (pattern, expected) => {
    expect(valuesOf(pattern)).toEqual(expected);
  });
});

describe('lines of a text list', () => {
  it.each([
    ['0.0.0.0 a.example b.example # ads', ['a.example', 'b.example']],
    ['127.0.0.1 localhost', []],
    ['- bad[.]example', ['bad.example']],
    ['||bad.example^', ['bad.example']],
    ['*.bad.example', ['bad.example']],
    [`SHA256: ${hex('a')}`, [hex('a')]],
    ['192.0.2.1, 192.0.2.2; a.example', ['192.0.2.1', '192.0.2.2', 'a.example']],
    ['192.0.2.1 C2 server', ['192.0.2.1']],
    ['bad.example https://blog.example/write-up', ['bad.example']],
    ['The loader calls bad [.] example, then run.sh from example.com.', ['bad.example']],
    ['example.com was used to host the payload', []],
    ['It abuses the legitimate service files[.]example', []],
    ['File name: invoice.zip', []],
    [`imphash: ${hex('a', 32)}`, []],
    ['References:\n- https://blog.example/post\nDomains:\n- bad.example', ['bad.example']],
  ])('%j holds %j', (text, expected) => {
    const reader = new TextLineReader();
    expect(text.split('\n').flatMap((line) => reader.read(line)?.values.map(({ name }) => name) ?? [])).toEqual(
      expected,
    );
  });
});

describe('fields', () => {
  it.each([
    ['2026-08-20 10:30:00 UTC', '2026-08-20T10:30:00.000Z'],
    ['2026-08-20T10:30:00.123456+02:00', '2026-08-20T08:30:00.123Z'],
    ['Thu, 20 Aug 2026 03:00:29 +0200', '2026-08-20T01:00:29.000Z'],
    ['8/20/2026 10:30 PM', '2026-08-20T22:30:00.000Z'],
    ['02.08.2026', '2026-08-02T00:00:00.000Z'],
    ['20-Aug-26', '2026-08-20T00:00:00.000Z'],
    ['August 20, 2026', '2026-08-20T00:00:00.000Z'],
    ['1787221800', '2026-08-20T10:30:00.000Z'],
    ['46254.4375', '2026-08-20T10:30:00.000Z'],
    ['2026-08-20 07:XX:XX', '2026-08-20T07:00:00.000Z'],
    ['2026-02-30', undefined],
    ['None', undefined],
    ['soon', undefined],
  ])('the time %s is %s', (text, expected) => {
    expect(readTime(text)).toBe(expected);
  });

  it('refuses to guess the order of day and month', () => {
    expect(() => readTime('01/02/2026')).toThrow('could be day first or month first');
    expect(readTime('01/02/2026', 'day first')).toBe('2026-02-01T00:00:00.000Z');
  });

  it.each([
    [0, 0],
    ['75', 75],
    ['85 %', 85],
    ['0,9', 90],
    ['High', 85],
    ['150', undefined],
    ['1e-60', 0],
    ['', undefined],
  ])('the confidence %j is %s', (written, points) => {
    expect(confidenceOf(written)).toBe(points);
  });

  it.each([
    ['/^(abuse|noc)\\@.*\\..*$/i', true],
    ['/(a+)+$/', false],
    ['/.*a.*a.*a.*b/', false],
    ['/(/', false],
  ])('the warning pattern %s is safe: %s', (pattern, safe) => {
    expect(readWarningPattern(pattern) !== undefined).toBe(safe);
  });
});

it('reads the same JSON members however the text is cut into chunks', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.jsonValue({ maxDepth: 3 })), fc.integer({ min: 1, max: 40 }), async (items, size) => {
      const head = JSON.stringify(items, null, 1);
      const chunks = async function* () {
        for (let at = 0; at < head.length; at += size) yield head.slice(at, at + size);
      };
      const read = [];
      for await (const members of jsonMembers({ head, chunks } as any)) read.push(...members.map(([, value]) => value));
      expect(JSON.stringify(read)).toBe(JSON.stringify(items));
    }),
    { seed: 3, numRuns: 100 },
  );
});
