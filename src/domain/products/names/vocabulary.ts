/** Product names are learnt from the records. These are only the words around them, and what no record spells out. */

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** They never tell one product from another. */
export const NOISE = setOf(
  'the and for of version versions ver edition editions software firmware series build x64 x86 arm64 amd64 based',
);

/** People add them or leave them off: `Exchange` is `Exchange Server`. */
export const DESCRIPTORS = setOf(
  'server servers core os suite platform appliance appliances system systems operating cms oss open source ' +
    'onprem router routers device devices firewall browser embed library app application standard professional ' +
    'pro home datacenter sonoma ventura monterey sequoia tahoe catalina',
);

/** Without a vendor they name no product, and two names that share one need not be related. */
export const GENERIC = new Set([
  ...DESCRIPTORS,
  ...setOf(
    'manager management gateway client agent service services web cloud security secure network center data ' +
      'enterprise framework plugin extension console portal controller engine driver kernel tools tool api ui cli ' +
      'sdk desktop mobile online multiple products product access remote endpoint email mail file http user admin ' +
      'business control runtime viewer forms collaboration commerce webmail virtual backup js with on in to',
  ),
]);

/** Editions share a product's name, and are told apart only where a source does so. */
export const EDITIONS: ReadonlyMap<string, string> = new Map([
  ...'lts esr fips ndcpp evolved community enterprise datacenter ltsc'.split(' ').map((word) => [word, word] as const),
  ['evo', 'evolved'],
  ['ce', 'community'],
  ['ee', 'enterprise'],
]);
/** Editions with their own fixes under the main line's numbers. */
export const RELEASE_LINES = setOf('lts esr fips ndcpp evolved');

export const COMPANY_WORDS =
  /(?<=[a-z\d]{2})(?:softwarefoundation|foundation|corporation|corp|incorporated|inc|ltd|limited|llc|gmbh|coltd|technologies|technology|networks|systems|software|project|group|labs|team|electronics|platforms)+$/;

/** Vendors that were bought or renamed, so that records name them both ways. */
export const VENDOR_KIN: ReadonlyMap<string, string> = new Map(
  Object.entries({
    sun: 'oracle',
    pulse: 'ivanti',
    pulsesecure: 'ivanti',
    mobileiron: 'ivanti',
    pivotal: 'vmware',
    broadcom: 'vmware',
    macromedia: 'adobe',
    synacor: 'zimbra',
    zohocorp: 'zoho',
    facebook: 'meta',
    ms: 'microsoft',
    manageengine: 'zoho',
    cloudsoftwaregroup: 'citrix',

    gostandardlibrary: 'golang',
    gotoolchain: 'golang',
    hewlettpackardenterprise: 'hpe',
  }),
);

/** Applied in order to lower-case words joined by spaces. */
export const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^apache ?2?$|^(?:apache ?2? )?httpd$|^apache (?:apache|web server)$/, 'apache http server'],
  [/\biphone os\b/, 'ios'],
  [/\b(?:mac )?os ?x\b|\bmac os\b/, 'macos'],
  [/^(?:kernel|linux|linux linux)$/, 'linux kernel'],
  [/^(google )?chromium\b/, '$1chrome'],
  [/\b(?:jre|jdk|java se|java runtime environment)\b/, 'java'],
  [/\bfortigate(?: \d+[a-z]?)?(?: fortios)?\b/, 'fortios'],
  [/\brhel\b/, 'red hat enterprise linux'],
  [/\bpostgres\b/, 'postgresql'],
  [/^golang$|^stdlib$/, 'golang go'],
  [/^win(?= ?\d| server)/, 'windows '],
  [/\bdata center\b/, 'datacenter'],
  [/\bon prem(?:ises?)?\b/, 'onprem'],
  [/\bcumulative update (\d+)/, 'cu$1'],
  [/\bservice pack (\d+)/, 'sp$1'],
  [/\b(cu|sp) (\d+)\b/, '$1$2'],
  [/\b(?:32|64) bit\b/, ''],
];

/** A package of one of these names is a client, whose versions have nothing to do with the server's. */
export const SERVERS_WITH_CLIENTS = setOf(
  'mysql mariadb postgresql redis mongodb elasticsearch memcached sqlite docker kubernetes openssl vault consul ' +
    'jenkins gitlab git curl kafka zookeeper nginx chrome grafana splunk',
);
export const LANGUAGES = setOf('node.js python ruby rust go perl php java');
/** A product that runs in one of these is its plug-in, and is often named after something else. */
export const PLUGIN_HOSTS = setOf('wordpress jenkins drupal joomla! magento');

/** Gives one way of writing the versions of a product that has several. */
export type Respelling = (version: string) => string;

const AS_WRITTEN: Respelling = (version) => version;
const AS_WINDOWS_BUILD: Respelling = (version) => version.replace(/^(?=[12]\d{4}(?:\.\d+)?$)/, '10.0.');
const AS_JAVA_UPDATE: Respelling = (version) =>
  version.replace(
    /^1\.([5-8])\.0(?:[ _-]*(?:update|u)?[ _]?(\d+))?(?:-b\d+)?$/i,
    (_, major: string, update?: string) => (update ? `${major}u${update}` : major),
  );

export function respellingOf(productKey: string): Respelling {
  if (productKey.startsWith('windows')) return AS_WINDOWS_BUILD;
  return /^(?:java|openjdk)$/.test(productKey) ? AS_JAVA_UPDATE : AS_WRITTEN;
}
