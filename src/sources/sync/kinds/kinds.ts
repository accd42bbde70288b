import { GALAXY_CLUSTERS, WARNING_LISTS } from './misp-collections.js';

export const MODES = ['snapshot', 'window', 'delta'] as const;
export type Mode = (typeof MODES)[number];

/** How one kind of source is downloaded. */
export interface Kind {
  readonly protocol: 'files' | 'misp-feed' | 'taxii' | 'nvd' | 'cve' | 'none';
  /** What its files must be recognised as. */
  readonly formats: readonly string[];
  readonly mode?: Mode;
  /** The operator may choose between snapshot and window. */
  readonly choosesMode?: boolean;
  readonly intervalSeconds: number;
  readonly leastIntervalSeconds?: number;
  /** Between two requests. */
  readonly pauseMs?: number;
  readonly url?: string;
  /** What `{part}` in the URL stands for, one file each. */
  readonly parts?: readonly string[];
  /** The members of its archive that are read. */
  readonly members?: RegExp;
  /** Its rows are as fresh as their last import, so it is read again each day even if unchanged. */
  readonly undated?: boolean;
}

const HOUR = 3600;
const DAY = 24 * HOUR;
const RAW = 'https://raw.githubusercontent.com';

const files = (format: string, mode: Mode, intervalSeconds: number, url?: string): Kind => ({
  protocol: 'files',
  formats: [format],
  mode,
  intervalSeconds,
  url,
});

const abuseCh = (format: string, host: string, file: string): Kind => ({
  ...files(format, 'window', HOUR, `https://${host}.abuse.ch/v2/files/exports/{key}/${file}`),
  leastIntervalSeconds: 300,
});

const mispFeed = (mode: Mode, intervalSeconds: number, url?: string): Kind => ({
  ...files('misp', mode, intervalSeconds, url),
  protocol: 'misp-feed',
});

const CTID_RELEASE = `${RAW}/center-for-threat-informed-defense/mappings-explorer/main/mappings/kev/attack-16.1/kev-07.28.2025`;

export const KINDS = {
  attack: {
    ...files('attack', 'snapshot', DAY, `${RAW}/mitre/cti/master/{part}-attack/{part}-attack.json`),
    parts: ['enterprise', 'mobile', 'ics'],
  },
  galaxy: {
    ...files('galaxy', 'snapshot', DAY, `${RAW}/MISP/misp-galaxy/main/clusters/{part}.json`),
    parts: GALAXY_CLUSTERS,
  },
  warninglists: {
    ...files('warninglist', 'snapshot', DAY, `${RAW}/MISP/misp-warninglists/main/lists/{part}/list.json`),
    parts: WARNING_LISTS,
  },
  kev: files(
    'kev',
    'snapshot',
    HOUR,
    'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json',
  ),
  epss: files('epss', 'snapshot', DAY, 'https://epss.empiricalsecurity.com/epss_scores-current.csv.gz'),
  cve: {
    ...files('cve', 'delta', HOUR, 'https://api.github.com/repos/CVEProject/cvelistV5/releases'),
    protocol: 'cve',
    members: /(?:^|\/)CVE-[\d-]+\.json$/,
  },
  nvd: { ...files('nvd', 'delta', 2 * HOUR, 'https://services.nvd.nist.gov/rest/json/cves/2.0'), protocol: 'nvd' },
  ctid: {
    ...files('ctid', 'snapshot', 7 * DAY, `${CTID_RELEASE}/{part}/kev-07.28.2025_attack-16.1-{part}.json`),
    parts: ['enterprise', 'mobile'],
  },
  sigma: {
    ...files('sigma', 'snapshot', DAY, 'https://github.com/SigmaHQ/sigma/archive/refs/heads/master.zip'),
    members: /^(?:[^/]+\/)?rules(?:-emerging-threats|-threat-hunting)?\/.*\.ya?ml$/,
  },
  threatfox: abuseCh('threatfox', 'threatfox-api', 'recent.json'),
  urlhaus: abuseCh('urlhaus', 'urlhaus-api', 'recent.csv'),
  malwarebazaar: abuseCh('malwarebazaar', 'mb-api', 'recent.csv'),
  feodo: {
    ...files('feodo', 'snapshot', DAY, 'https://feodotracker.abuse.ch/downloads/ipblocklist.json'),
    undated: true,
  },
  ipsum: files('ipsum', 'snapshot', DAY, `${RAW}/stamparm/ipsum/master/ipsum.txt`),
  // It allows 50 requests in 10 seconds.
  tweetfeed: { ...mispFeed('window', HOUR, 'https://tweetfeed.live/misp/manifest.json'), pauseMs: 250 },
  infoblox: mispFeed('snapshot', DAY, `${RAW}/infobloxopen/threat-intelligence/main/indicators/misp/manifest.json`),
  aptnotes: files('aptnotes', 'snapshot', 7 * DAY, `${RAW}/aptnotes/data/master/APTnotes.json`),
  maltrail: {
    ...files('maltrail', 'snapshot', DAY, 'https://github.com/stamparm/trails/archive/refs/heads/main.zip'),
    members: /(?:^|\/)malware\/[^/]+\.txt$/,
    undated: true,
  },
  'misp-feed': mispFeed('snapshot', 6 * HOUR),
  stix: { ...files('stix', 'window', DAY), choosesMode: true },
  taxii: { ...files('stix', 'delta', HOUR), protocol: 'taxii' },
  rss: files('rss', 'window', HOUR),
  list: {
    ...files('list', 'snapshot', DAY),
    formats: ['list', 'ipsum', 'feodo', 'urlhaus', 'threatfox', 'malwarebazaar', 'maltrail'],
    choosesMode: true,
    undated: true,
  },
  file: { protocol: 'none', formats: [], choosesMode: true, intervalSeconds: DAY },
} as const satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as KindName[];
