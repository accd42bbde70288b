import {
  AffectedProducts,
  catalogueEntriesOf,
  CatalogueLayer,
  decide,
  Installation,
  ProductCatalogue,
  readCnaListings,
  readCpeListings,
  readInstalledName,
  readInstalledProduct,
} from '../../src/domain/index.js';
import { cpeMatch, range } from './fixtures.js';

const nvd = (...matches: any[]) => readCpeListings([{ nodes: [{ cpeMatch: matches }] }], 'nvd').listings;
const cna = (versions: object[], defaultStatus?: string, product = 'Widget', vendor = 'Acme Networks, Inc.') =>
  readCnaListings([{ vendor, product, versions, defaultStatus }], 'cna');
const exact = (version: string, status = 'affected') => ({ version, status });
const fixesAt = (...versions: string[]) => ({ changes: versions.map((at) => ({ at, status: 'unaffected' })) });

const ELSEWHERE = [
  ...nvd(
    cpeMatch('acme:sprocket'),
    cpeMatch('acme:widget_studio'),
    cpeMatch('globex:turbine'),
    cpeMatch('initech:widget'),
  ),
  ...cna([], undefined, 'Sprocket'),
];

function catalogueOf(...records: ReturnType<typeof cna>[]) {
  const layer = new CatalogueLayer();
  for (const entry of records.flatMap(catalogueEntriesOf)) layer.add(entry);
  return new ProductCatalogue([layer]);
}

function reasonFor(product: string, listings: ReturnType<typeof cna>, description = '') {
  const installed = readInstalledProduct(product);
  const name = readInstalledName(installed.written, catalogueOf(listings, ...ELSEWHERE.map((listing) => [listing])));
  return decide(new AffectedProducts(listings, description).match(name), new Installation(installed, name)).reason;
}

const [IN, FIX, PAST, OUT, CLEAR, UNSAID] = [
  'in_affected_range',
  'fixed_version',
  'past_fix',
  'outside_ranges',
  'stated_unaffected',
  'version_not_assessed',
];

const RANGES: [string, ReturnType<typeof cna>, Record<string, string>][] = [
  [
    'a plain range',
    cna([range('7.2.0', '7.2.7')], 'unaffected'),
    {
      '7.2.6': IN,
      '7.2.7': FIX,
      '7.2.10': PAST,
      '7.0.1': OUT,
      '7.2': 'imprecise_version',
      '7.x': 'imprecise_version',
      '7.2.6-1ubuntu2': 'distribution_build',
      '7.2.0-rc1': UNSAID,
      latest: 'no_version',
    },
  ],
  ['the fix repeated as the start', cna([range('114.0.5', '114.0.5')]), { '99.0.1': IN, '114.0.5': FIX }],
  [
    'a build alone as the end',
    cna([range('13.1', '49.15'), range('14.1', '8.50')], 'unaffected'),
    { '13.1-48.47': IN, '14.1-8.49': IN, '14.1-12.35': PAST, '13.1': 'imprecise_version' },
  ],
  [
    'one open range for each branch',
    cna([range('0', '14.8.9'), range('0', '15.7.9')]),
    { '14.8.8': IN, '14.8.9': FIX, '14.9.0': PAST, '15.0.1': IN },
  ],
  [
    'a branch between two open ranges',
    cna([range('0', '1.2.5'), range('0', '2.0.3')]),
    { '1.2.6': PAST, '1.3.0': UNSAID },
  ],
  [
    'hotfixes as changes',
    cna([range('11.2.0', '11.2.12', fixesAt('11.2.12', '11.2.4-h17'))], 'unaffected'),
    { '11.2.4-h16': IN, '11.2.4-h18': CLEAR, '11.2.5': IN, '11.2.12': FIX },
  ],
  [
    'branch fixes as changes',
    cna([range('1.5.0', '*', fixesAt('1.26.2', '1.27.1'))]),
    { '1.26.3': CLEAR, '1.27.0': IN, '1.28.0': CLEAR },
  ],
  [
    'steps',
    cna([exact('>= 1.0.0'), exact('>= 7.19.16', 'unaffected'), exact('>= 8.5.3', 'unaffected')]),
    { '7.19.17': CLEAR, '8.0.0': UNSAID, '8.5.1': IN },
  ],
  [
    'halves',
    cna([range('unspecified', '8.5.14'), range('8.6.0', 'unspecified'), range('unspecified', '8.13.6')]),
    { '8.5.15': PAST, '8.7.0': IN, '9.0.0': PAST },
  ],
  [
    'only a fix',
    cna([exact('22.7R2.5', 'unaffected')], 'affected'),
    { '22.7R2.4': 'affected_by_default', '22.7R2.5': FIX, '22.7R2.6': PAST },
  ],
  ['signs', cna([exact('>= 1.0.0, < 1.16.0')]), { '1.2.0': IN, '1.16.0': FIX }],
  ['words', cna([exact('Widget 5.5.60 and prior'), exact('6.1.1-6.1.3')]), { '5.5.1': IN, '5.5.61': OUT, '6.1.2': IN }],
  ['prose', cna([exact('builds made before May')], 'unaffected'), { '1.0.0': 'unreadable_range' }],
  ['an empty range', cna([range('22.0.10', '2.1.1')], 'unaffected'), { '22.1.0': 'unreadable_range' }],
  ['no range', cna([exact('n/a')], 'unaffected'), { '1.0.0': 'no_range' }],
  ['one version and no default', cna([exact('1.0.0')]), { '1.0.0': IN, '0.9.0': UNSAID, '1.1.0': UNSAID }],
  [
    'a version through itself',
    cna([{ ...exact('9.1.2'), lessThanOrEqual: '9.1.2' }], 'unaffected'),
    { '9.1.1': UNSAID },
  ],
  [
    'a finer version than the last',
    cna([{ ...exact('7.0'), lessThanOrEqual: '7.4' }], 'unaffected'),
    { '7.4.2': UNSAID, '7.5.0': OUT },
  ],
  [
    'sources that differ',
    [...cna([range('1.0.0', '1.2.0')]), ...nvd(cpeMatch('acme:widget', { versionEndExcluding: '1.3.0' }))],
    { '1.1.0': IN, '1.2.0': FIX, '1.2.1': 'sources_disagree', '1.3.0': FIX },
  ],
  ['a dash in NVD', nvd(cpeMatch('acme:widget:-')), { '1.0.0': 'no_range' }],
  [
    'release lines',
    nvd(
      cpeMatch('acme:widget', { versionEndExcluding: '131.0.2' }),
      cpeMatch('acme:widget:*:*:*:*:esr', { versionEndExcluding: '128.3.1' }),
    ),
    { 'ESR 128.3.1': FIX, '128.3.0esr': IN, '128.3.1': 'other_edition', '130.0.1': IN },
  ],
  [
    'releases with builds',
    [
      ...cna([range('10.0.0', '10.0.17763.500')], undefined, 'Widget 2019'),
      ...cna([range('10.0.0', '10.0.20348.200')], undefined, 'Widget 2022'),
    ],
    { '10.0.17763.600': PAST, '2022 10.0.20348.100': IN, '2019': 'no_version', '2016': 'other_release', '2025': OUT },
  ],
];

describe.each(RANGES)('with %s', (_, listings, expected) => {
  it.each(Object.entries(expected))('%s is %s', (version, reason) => {
    expect(reasonFor(`Acme Widget ${version}`, listings)).toBe(reason);
  });
});

it.each([
  ['acme widget server v1.5.0', 'Widget', IN],
  ['cpe:2.3:a:acmenetworks:widget:1.5.0', 'Acme Widget Software', IN],
  ['pkg:maven/com.acme/widget-core@1.5.0', 'Widget', IN],
  ['Acme WMC 1.5.0', 'Widget Management Console', IN],
  ['Acme Edge Relay 1.5.0', 'Edge Router and Edge Relay (ER)', IN],
  ['Acme Gizmo 1.5.0', 'Gizmo Relay', IN],
  ['AC-3220 Widget 1.5.0', 'Widget', IN],
  ['Acme Gizmo 30.5.0', 'Gizmo Relay', 'related_product'],
  ['Acme Widget Studio 1.5.0', 'Widget', 'related_product'],
  ['Initech Widget 1.5.0', 'Widget', 'related_product'],
  ['Acme Sprocket 1.5.0', 'Widget', 'not_listed'],
  ['Acme Sprocket 1.5.0', 'Acme', 'related_product'],
  ['Turbine 1.5.0', 'Widget', 'not_listed'],
  ['Widgetry 1.5.0', 'Widget', 'unrecognised_product'],
  ['Server 1.5.0', 'Server', 'unrecognised_product'],
  ['constructor 1.5.0', 'Widget', 'unrecognised_product'],
])('%s against a listing of %s is %s', (product, listed, reason) => {
  expect(reasonFor(product, cna([range('1.0.0', '2.0.0')], 'unaffected', listed))).toBe(reason);
});

it('clears no product that the description names, or of a record that names none', () => {
  expect(reasonFor('Turbine 1.0.0', cna([range('1.0', '2.0')]), 'Widget, as used in Turbine')).toBe('related_product');
  expect(reasonFor('Turbine 1.0.0', [])).toBe('no_product_data');
});

it('clears no product that another record ties to the listed one', () => {
  const listings = cna([range('1.0', '2.0')], 'unaffected', 'Kestrel', 'Kestrel Project');
  const elsewhere = [...listings, ...nvd(cpeMatch('globex:turbine'))];
  const reasonWith = (...records: (typeof listings)[]) => {
    const name = readInstalledName({ name: 'Globex Turbine' }, catalogueOf(...records));
    return new AffectedProducts(listings, '').match(name).reason;
  };
  expect(reasonWith(listings, ELSEWHERE)).toBe('not_listed');
  expect(reasonWith(elsewhere)).toBe('related_product');
});

it.each(['Turbine', 'Globex Turbine', 'Kestrel', 'Globex Kestrel', 'Globex'])(
  'learns nothing of %s from a tie but its other names',
  (name) => {
    const [stated, analysed] = [cna([], undefined, 'Kestrel', 'Initech'), nvd(cpeMatch('globex:turbine'))];
    const tied = readInstalledName({ name }, catalogueOf([...stated, ...analysed]));
    expect({ ...tied, otherNames: [] }).toEqual(readInstalledName({ name }, catalogueOf(stated, analysed)));
  },
);

it('asks for the cumulative update where a release is listed with its updates', () => {
  const whole = nvd(cpeMatch('microsoft:widget:2019:-'));
  const updates = nvd(cpeMatch('microsoft:widget:2019:-'), cpeMatch('microsoft:widget:2019:cumulative_update_3'));
  expect(reasonFor('Microsoft Widget 2019', whole)).toBe('release_listed');
  expect(reasonFor('Microsoft Widget 2019', updates)).toBe('imprecise_version');
  expect(reasonFor('Microsoft Widget 2019 CU3', updates)).toBe('release_listed');
});

it('clears nothing of a flaw in a shared component that only the catalogue describes', () => {
  const listings = [{ by: 'kev' as const, vendor: 'Acme', product: 'Widget Codec', spans: [] }];
  expect(reasonFor('Turbine 1.0.0', listings, 'The codec has a flaw.')).toBe('not_listed');
  expect(reasonFor('Turbine 1.0.0', listings, 'It can affect applications that use the codec.')).toBe(
    'no_product_data',
  );
  expect(reasonFor('Turbine 1.0.0', listings, 'The flaw is in libturbine.')).toBe('no_range');
});

it("lets no other publisher's default condemn a version", () => {
  const transcribed = readCnaListings(
    [{ vendor: 'acme', product: 'widget', defaultStatus: 'affected', versions: [range('8.0.0', '8.3.3')] }],
    'adp',
  );
  expect(reasonFor('Widget 7.19.0', [...cna([range('8.0.0', '8.3.3')]), ...transcribed])).toBe(OUT);
});

it('tells packages of one name in two languages apart', () => {
  const listings = nvd(cpeMatch('acme:gadget:*:*:*:*:*:node.js', { versionEndExcluding: '2.0.0' }));
  expect(reasonFor('pkg:npm/gadget@1.0.0', listings)).toBe(IN);
  expect(reasonFor('pkg:pypi/gadget@1.0.0', listings)).toBe('related_product');
});
