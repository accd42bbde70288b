import { type KindName, KINDS } from './kinds.js';

export interface DefaultSubscription {
  readonly name: string;
  readonly kind: KindName;
  readonly enabled: boolean;
  readonly url?: string;
}

const feed = (name: string, publisher: string, url: string): DefaultSubscription & { publisher: string } => ({
  name,
  kind: 'rss',
  enabled: true,
  url,
  publisher,
});

export const DEFAULT_FEEDS = [
  feed('cisa-advisories', 'CISA', 'https://www.cisa.gov/cybersecurity-advisories/all.xml'),
  feed('microsoft-blog', 'Microsoft', 'https://www.microsoft.com/en-us/security/blog/topic/threat-intelligence/feed/'),
  feed('google-blog', 'Google', 'https://feeds.feedburner.com/threatintelligence/pvexyqv7v0v'),
  feed('talos-blog', 'Talos', 'https://blog.talosintelligence.com/rss/'),
  feed('unit42-blog', 'Unit 42', 'https://unit42.paloaltonetworks.com/feed/'),
  feed('eset-blog', 'ESET', 'https://www.welivesecurity.com/en/rss/feed/'),
  feed('securelist-blog', 'Securelist', 'https://securelist.com/feed/'),
  feed('dfir-report-blog', 'The DFIR Report', 'https://thedfirreport.com/feed/'),
  feed('check-point-blog', 'Check Point', 'https://research.checkpoint.com/feed/'),
  feed('sentinellabs-blog', 'SentinelLabs', 'https://www.sentinelone.com/labs/feed/'),
  feed('volexity-blog', 'Volexity', 'https://www.volexity.com/feed/'),
];

const on = (kind: KindName): DefaultSubscription => ({ name: kind, kind, enabled: true });
const off = (kind: KindName): DefaultSubscription => ({ ...on(kind), enabled: false });

/** Smallest first, which is the order in which they are synced. The embedded database is spared the two largest. */
export function defaultSubscriptions(embedded: boolean): DefaultSubscription[] {
  return [
    ...DEFAULT_FEEDS,
    ...(['ctid', 'kev', 'ipsum', 'epss', 'warninglists', 'galaxy', 'sigma', 'infoblox', 'attack'] as const).map(on),
    on('tweetfeed'),
    embedded ? { ...on('nvd'), url: `${KINDS.nvd.url}?hasKev` } : on('nvd'),
    embedded ? off('cve') : on('cve'),
    ...(['feodo', 'aptnotes', 'malwarebazaar', 'threatfox', 'urlhaus', 'maltrail'] as const).map(off),
  ];
}
