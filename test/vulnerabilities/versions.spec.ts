import fc from 'fast-check';
import { comparePackageBuilds, compareVersions, readInstalledProduct, ssvcDecision } from '../../src/domain/index.js';

const OPPOSITE = { older: 'newer', newer: 'older', same: 'same', incomparable: 'incomparable' };

it.each([
  ['3.2.9', '3.2.10', 'older'],
  ['v8.0', '8.0.0', 'same'],
  ['15.01.2507.037', '15.1.2507.37', 'same'],
  ['11.1.2-h3', '11.1.2', 'newer'],
  ['11.1.2-h12', '11.1.2 Hotfix 3', 'newer'],
  ['2.0-beta9', '2.0-rc1', 'older'],
  ['2.0-rc1', '2.0', 'older'],
  ['9.0.0.M1', '9.0.0', 'older'],
  ['4.1.133.Final', '4.1.133', 'same'],
  ['1.0-SNAPSHOT', '1.0', 'older'],
  ['1.26.0-0', '1.26.0', 'older'],
  ['9.7p1', '9.7', 'newer'],
  ['1.0.2z', '1.0.2za', 'older'],
  ['1.1.1w', '1.1.1', 'newer'],
  ['13.1 build 49.15', '13.1-49.15', 'same'],
  ['9.16(4)57', '9.16.4.57', 'same'],
  ['22.7R2.4', '22.7R2', 'newer'],
  ['21.4R3-S8', '21.4R3-S10', 'older'],
  ['8.0 Update 2b', '8.0 U2d', 'older'],
  ['8u152', '8u92', 'newer'],
  ['7.2.6 build1575', '7.2.6', 'same'],
  ['8.0 U2', '8.0.2', 'incomparable'],
  ['15.2(4)M3', '15.2(4)S3', 'incomparable'],
  ['2019', '15.2.1544', 'incomparable'],
  ['6.1', '6114', 'incomparable'],
  ['1.0b1', '1.0', 'incomparable'],
  ['1.0.0-custom', '1.0.0', 'incomparable'],
  ['nightly', '3.2.10', 'incomparable'],
  ['51c0bde9f04', '5.1', 'incomparable'],
])('%s against %s is %s', (left, right, order) => {
  expect(compareVersions(left, right)).toBe(order);
});

it.each([
  ['1.0b1', '1.0', 'pep440', 'older'],
  ['1.0.post1', '1.0', 'pep440', 'newer'],
  ['1.0.0-1', '1.0.0', 'semver', 'older'],
  ['1.0.0-custom', '1.0.0', 'semver', 'older'],
] as const)('%s against %s in %s is %s', (left, right, scheme, order) => {
  expect(compareVersions(left, right, scheme)).toBe(order);
});

it.each([
  ['8.7p1-38.el9_4.1', '0:8.7p1-38.el9_4.4', 'older'],
  ['1:1.0-1.el9', '0:2.0-1.el9', 'newer'],
  ['1.0~rc1-1.el9', '1.0-1.el9', 'older'],
  ['8.7p1-38.el9_4', '8.7p1-12.el9_0', 'incomparable'],
  ['2.11.1-2+deb10u10', '2.11.1-2+deb10u2', 'newer'],
  ['1.0~rc1-1+deb12u1', '1.0-1+deb12u1', 'older'],
  ['1.0-1+deb11u1', '1.0-1+deb12u1', 'incomparable'],
])('the build %s against %s is %s', (left, right, order) => {
  expect(comparePackageBuilds(left, right)).toBe(order);
});

it('orders dotted numbers as numbers', () => {
  const numbers = fc.tuple(fc.nat(30), fc.nat(30), fc.nat(30));
  const valueOf = (parts: number[]) => parts.reduce((value, part) => value * 100 + part);
  fc.assert(
    fc.property(numbers, numbers, (left, right) => {
      const expected = ['older', 'same', 'newer'][Math.sign(valueOf(left) - valueOf(right)) + 1];
      expect(compareVersions(left.join('.'), right.join('.'))).toBe(expected);
    }),
    { seed: 1 },
  );
});

it('gives the opposite order when the versions change places', () => {
  const pieces = fc.constantFrom('.0', '.1', '.2', '-1', '-h1', '-rc1', 'p2', 'a', 'R2', ' U1', '-beta', '.x', '(3)');
  const version = fc.array(pieces, { maxLength: 3 }).map((parts) => `1${parts.join('')}`);
  fc.assert(
    fc.property(version, version, (left, right) => {
      expect(compareVersions(right, left)).toBe(OPPOSITE[compareVersions(left, right)]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

it.each([
  ['OpenSSH_8.5p1', 'OpenSSH', '8.5p1'],
  ['7-Zip 23.01 (x64)', '7-Zip', '23.01'],
  ['widget-core-2.14.1.jar', 'widget-core', '2.14.1'],
  ['widget==2.1', 'widget', '2.1'],
  ['Windows Server 2022 (10.0.20348.2000)', 'Windows Server 2022', '10.0.20348.2000'],
  ['Acme Router OS, Version 17.03.04a', 'Acme Router OS', '17.03.04a'],
  ['cpe:/a:acme:widget:1.2:p3', 'widget', '1.2-p3'],
  ['pkg:npm/%40acme/widget@1.0.0', '@acme widget', '1.0.0'],
  ['Acme Widget', 'Acme Widget', undefined],
])('reads %s', (text, name, version) => {
  const product = readInstalledProduct(text);
  expect([product.written.name, product.version]).toEqual([name, version]);
});

it.each([
  ['active', true, 'total', 'medium', 'act'],
  ['active', false, 'partial', 'medium', 'track'],
  ['poc', false, 'total', 'medium', 'track*'],
  ['none', true, 'partial', 'high', 'attend'],
  ['none', undefined, 'partial', 'high', undefined],
] as const)(
  'SSVC of %s, %s, %s at %s impact is %s',
  (exploitation, automatable, technicalImpact, mission, decision) => {
    expect(ssvcDecision({ exploitation, automatable, technicalImpact }, mission)).toBe(decision);
  },
);
