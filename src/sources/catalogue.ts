import { slugOf } from '../domain/index.js';
import { type Source, STARTER_SOURCE, type Trust } from '../knowledge/index.js';

type Listing = Pick<Source, 'publisher' | 'licence' | 'homepage' | 'trust'> &
  Partial<Pick<Source, 'inFeed' | 'staleAfterDays'>>;

const ABUSE_CH = { publisher: 'abuse.ch', licence: 'abuse.ch terms of use: free when not for profit' };

/** The public sources that are recognised by their content. */
const PUBLIC_SOURCES = new Map<string, Listing>(
  Object.entries({
    attack: {
      publisher: 'MITRE ATT&CK®',
      licence: 'ATT&CK Terms of Use. © The MITRE Corporation; reproduced and distributed with its permission',
      homepage: 'https://attack.mitre.org/',
      trust: 'curated',
      staleAfterDays: 365,
    },
    galaxy: {
      publisher: 'MISP galaxy',
      licence: 'CC0-1.0 or BSD-2-Clause',
      homepage: 'https://github.com/MISP/misp-galaxy',
      trust: 'community',
      staleAfterDays: 365,
    },
    warninglists: {
      publisher: 'MISP warning lists',
      licence: 'CC0-1.0',
      homepage: 'https://github.com/MISP/misp-warninglists',
      trust: 'curated',
      staleAfterDays: 365,
    },
    kev: {
      publisher: 'CISA',
      licence: 'CC0-1.0',
      homepage: 'https://www.cisa.gov/known-exploited-vulnerabilities-catalog',
      trust: 'curated',
      staleAfterDays: 21,
    },
    epss: {
      publisher: 'FIRST EPSS',
      licence: 'Free to use, with credit to FIRST',
      homepage: 'https://www.first.org/epss/',
      trust: 'curated',
      staleAfterDays: 21,
    },
    cve: {
      publisher: 'CVE Program',
      licence: 'CVE Terms of Use. © The MITRE Corporation',
      homepage: 'https://www.cve.org/',
      trust: 'vendor',
      staleAfterDays: 30,
    },
    nvd: {
      publisher: 'NIST NVD',
      licence: 'Public domain. This product uses NVD data but is not endorsed or certified by the NVD',
      homepage: 'https://nvd.nist.gov/',
      trust: 'curated',
      staleAfterDays: 30,
    },
    ctid: {
      publisher: 'Center for Threat-Informed Defense',
      licence: 'Apache-2.0',
      homepage: 'https://github.com/center-for-threat-informed-defense/mappings-explorer',
      trust: 'curated',
    },
    sigma: {
      publisher: 'SigmaHQ',
      licence: 'Detection Rule License 1.1',
      homepage: 'https://github.com/SigmaHQ/sigma',
      trust: 'curated',
      staleAfterDays: 365,
    },
    threatfox: { ...ABUSE_CH, homepage: 'https://threatfox.abuse.ch/', trust: 'community', staleAfterDays: 7 },
    urlhaus: { ...ABUSE_CH, homepage: 'https://urlhaus.abuse.ch/', trust: 'curated', staleAfterDays: 7 },
    malwarebazaar: { ...ABUSE_CH, homepage: 'https://bazaar.abuse.ch/', trust: 'curated', staleAfterDays: 7 },
    feodo: { ...ABUSE_CH, licence: 'CC0-1.0', homepage: 'https://feodotracker.abuse.ch/', trust: 'curated' },
    ipsum: {
      publisher: 'IPsum',
      licence: 'Unlicense',
      homepage: 'https://github.com/stamparm/ipsum',
      trust: 'community',
      inFeed: true,
      staleAfterDays: 7,
    },
    tweetfeed: {
      publisher: 'TweetFeed',
      licence: 'CC0-1.0',
      homepage: 'https://tweetfeed.live/',
      trust: 'community',
      inFeed: true,
      staleAfterDays: 7,
    },
    infoblox: {
      publisher: 'Infoblox',
      licence: 'CC-BY-4.0',
      homepage: 'https://github.com/infobloxopen/threat-intelligence',
      trust: 'vendor',
      inFeed: true,
    },
    aptnotes: {
      publisher: 'APTnotes',
      licence: 'None stated',
      homepage: 'https://github.com/aptnotes/data',
      trust: 'community',
    },
    'secai-lab': {
      publisher: 'SecAI-Lab',
      licence: 'None stated',
      homepage: 'https://github.com/SecAI-Lab',
      trust: 'community',
    },
    maltrail: {
      publisher: 'Maltrail',
      licence: 'MIT for older trails; newer ones need written permission for use in a service',
      homepage: 'https://github.com/stamparm/maltrail',
      trust: 'curated',
    },
    [STARTER_SOURCE]: {
      publisher: 'Threat Investigation Service starter set',
      licence: 'MIT',
      homepage: null,
      trust: 'curated',
    },
  } satisfies Record<string, Listing>),
);

/** The usual publishers of bundles, events and articles, by a word of their source's name. */
const PUBLISHER_TRUST: readonly [RegExp, Trust][] = [
  [
    /\b(talos|cisco|eset|welivesecurity|unit-?42|palo-alto|volexity|sophos|microsoft|google|mandiant|infoblox)\b/,
    'vendor',
  ],
  [/\b(kaspersky|securelist|check-?point|sentinel(one|labs)|crowdstrike|proofpoint|trend-?micro)\b/, 'vendor'],
  [/\b(tweetfeed|alienvault|otx|phishtank)\b/, 'community'],
];

export function isPublicSource(name: string): boolean {
  return PUBLIC_SOURCES.has(name);
}

/** A source as it is before its operator changes anything. One that the catalogue doesn't know is the operator's own. */
export function defaultSource(name: string, publisher = name): Source {
  const listing = PUBLIC_SOURCES.get(name) ?? {
    publisher,
    licence: "The publisher's own terms",
    homepage: null,
    trust: PUBLISHER_TRUST.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] ?? 'curated',
  };
  return { name, confidence: null, inFeed: false, maxTlp: 'clear', staleAfterDays: null, ...listing };
}

/** A source's name stands in ids and paths, where `--` separates the parts. */
export const SOURCE_NAME = /^(?!.*--)[A-Za-z0-9]([\w.-]{0,62}[A-Za-z0-9])?$/;

/** The name for a publisher or a folder. It never takes a public source's, whose licence and feed setting aren't its own. */
export function sourceNameFor(text: string): string {
  const name = slugOf(text).slice(0, 56).replace(/-$/, '') || 'local';
  return isPublicSource(name) ? `${name}-local` : name;
}
