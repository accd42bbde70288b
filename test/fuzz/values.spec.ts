import fc from 'fast-check';
import {
  compareVersions,
  describeSpan,
  findObservables,
  readCnaListings,
  readCpe,
  readInstalledProduct,
  readObservable,
  refang,
  wordsOf,
} from '../../src/domain/index.js';
import { findValues } from '../../src/knowledge/extraction/find-values.js';
import { UnreadableInput } from '../../src/sources/files/input-file.js';
import { readPattern } from '../../src/sources/formats/indicators/stix/pattern.js';
import { readLeadingDate, readTime } from '../../src/sources/formats/reading/times.js';
import { hex } from '../indicators/fixtures.js';
import { mutatedText, runs } from './mutations.js';

const near = (...samples: string[]) => fc.oneof(...samples.map(mutatedText));
const check = <Value>(values: fc.Arbitrary<Value>, holds: (value: Value) => void) =>
  fc.assert(fc.property(values, holds), runs(300));

const OBSERVABLES = [
  'hxxps[://]user:pw@bad[.]example:8443/a b/%7e.exe?q=1#top',
  '[2001:db8::7]:443',
  '192.0.2.1/32',
  'Billing <Pay@bücher.example>',
  'https://eu.safelinks.protection.outlook.com/?url=http%3A%2F%2Fbad.example%2Fa',
  'https://urldefense.com/v3/__http://bad.example/a*b__;Iw!!x$',
  '3:AXGBicFlgVNh:AXGHsNh',
  hex('a', 40),
];

it('gives an observable one spelling, which reads as itself and fits an index', () =>
  check(near(...OBSERVABLES), (text) => {
    expect(refang(text).length).toBeLessThanOrEqual(text.length + 2);
    const value = readObservable(text);
    if (!value) return;
    expect(value.id).toMatch(/^[!-~]{1,270}$/);
    expect(value.name).toMatch(/^[^\0\p{Surrogate}]+$/u);
    if (value.name.length <= 8192) expect(readObservable(value.name)?.id).toBe(value.id);
  }));

it('reads a STIX pattern as values, or says why not', () =>
  check(
    near(
      "([url:value = 'http://a.example/it\\'s'] OR [domain-name:value IN ('b.example', 'c.example')]) WITHIN 5 SECONDS",
      `[file:hashes.'SHA-256' = '${hex('a')}' AND file:size > 4] START t'2026-01-01T00:00:00Z' STOP t'2027-01-01T00:00:00Z'`,
    ),
    (pattern) => {
      const reading = readPattern(pattern);
      expect('refusal' in reading ? reading.refusal : reading.groups[0][0].id).toMatch(/^[a-z]/);
    },
  ));

it('reads a date as a time that PostgreSQL takes, or not at all', () =>
  check(
    near('2026-08-20T10:30:00.5+02:00', 'Thu, 20 Aug 26 3:00 PM EST', '1/2/2026', '46254.5', '1787221800'),
    (text) => {
      try {
        for (const time of [readLeadingDate(text), readTime(text)])
          if (time !== undefined) expect(time).toMatch(/^[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
      } catch (error) {
        if (!(error instanceof UnreadableInput)) throw error;
      }
    },
  ));

it('reads any product, CPE name or package URL', () =>
  check(
    near(
      'cpe:2.3:a:examplesoft:gate\\:way:1.2:p1:*:*:lts:linux:*:*',
      'cpe:/a:examplesoft:gate%21way:1.2',
      'pkg:maven/org.example/gateway@1.2.3?type=jar',
      'Examplesoft Gateway 11.1.2-h3 (build 77)',
    ),
    (text) => {
      expect(readCpe(text)?.product).not.toBe('');
      expect(readInstalledProduct(text)).toBeDefined();
    },
  ));

const versions = near(
  '1.2.3',
  '11.1.2-h3',
  '2:1.0~rc1-4ubuntu2',
  '1.0.post1.dev2',
  '15.2(4)M3',
  '8 Update 20',
  'R81.10',
);
const OPPOSITES = { older: 'newer', newer: 'older', same: 'same', incomparable: 'incomparable' };

it('orders two versions alike from either side', () =>
  check(
    fc.tuple(versions, versions, fc.constantFrom(undefined, 'semver' as const, 'pep440' as const)),
    ([a, b, scheme]) => {
      expect(compareVersions(b, a, scheme)).toBe(OPPOSITES[compareVersions(a, b, scheme)]);
    },
  ));

it('reads any range as spans that can be described', () =>
  check(
    fc.tuple(near('>= 1.0, < 1.4.2', 'Gateway 7.2.0 through 7.2.4, 7.0.x before 7.0.9'), versions),
    ([text, bound]) => {
      const ranges = [
        { version: text },
        { version: text, lessThan: bound, changes: [{ at: bound, status: 'unaffected' }] },
      ];
      const product = { product: 'Gateway', versions: ranges.map((range) => ({ status: 'affected', ...range })) };
      for (const { spans = [] } of readCnaListings([product], 'cna'))
        for (const span of spans) expect(describeSpan(span)).not.toMatch(/undefined|\[object/);
    },
  ));

it('finds values in text at places that exist, in order and apart', () =>
  check(near(`In Norway, CVE-2026-10001 hit banks by way of ${OBSERVABLES.join(', then ')}.`), (text) => {
    for (const { start, end } of findValues(text, wordsOf(text)))
      expect(text.slice(start, end)).toHaveLength(end - start);
    let end = 0;
    for (const mention of findObservables(text)) {
      expect([mention.start >= end, mention.end > mention.start, mention.end <= text.length]).not.toContain(false);
      end = mention.end;
    }
  }));
