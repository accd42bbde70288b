import { nameKey, slugOf } from '../../domain/index.js';

export type WarningClass = 'benign' | 'shared' | 'context';

/** What a list is of, which decides its class and how far a match reaches. */
export const WARNING_KINDS = {
  /** Harmless in itself. A domain covers its subdomains, but for those of tenants. */
  known: 'benign',
  /** Much visited, which says nothing of subdomains and less about harm. */
  popular: 'benign',
  /** Addresses that front many sites or users at once, so blocking one blocks them all. */
  front: 'shared',
  /** Addresses that are rented to one customer at a time. */
  cloud: 'shared',
  /** Services that carry anyone's content. */
  service: 'shared',
  /** Services that give anyone a subdomain. */
  tenants: 'shared',
  /** Suffixes under which domains are registered. Only the suffix itself matches. */
  suffix: 'shared',
  scanner: 'context',
  sinkhole: 'context',
  other: 'context',
} as const satisfies Record<string, WarningClass>;

export type WarningKind = keyof typeof WARNING_KINDS;

/** MISP's lists, by folder name and title. A list that isn't here is context. */
const LISTS: Readonly<Record<WarningKind, Readonly<Record<string, string>>>> = {
  known: {
    apple: 'List of known Apple IP ranges',
    'bank-website': 'List of known bank domains',
    'captive-portals': 'Captive Portal Detection Hostnames',
    'common-ioc-false-positive': 'List of known hashes with common false-positives (based on Florian Roth input list)',
    'crl-hostname': 'CRL and OCSP domains',
    'eicar.com': 'List of hashes for EICAR test virus',
    'empty-hashes': 'List of known hashes for empty files',
    google: 'List of known google domains',
    'google-gmail-sending-ips': 'List of known Gmail sending IP ranges',
    googlebot: 'List of known Googlebot IP ranges (https://developers.google.com/search/apis/ipranges/googlebot.json)',
    'ipv6-linklocal': 'List of IPv6 link local blocks',
    microsoft: 'List of known microsoft domains',
    'microsoft-office365': 'List of known Office 365 URLs',
    'microsoft-office365-ip': 'List of known Office 365 IP address ranges',
    'microsoft-win10-connection-endpoints': 'List of known Windows 10 connection endpoints',
    multicast: 'List of RFC 5771 multicast CIDR blocks',
    'public-dns-hostname': 'List of known public DNS resolvers expressed as hostname',
    'public-dns-v4': 'List of known IPv4 public DNS resolvers',
    'public-dns-v6': 'List of known IPv6 public DNS resolvers',
    rfc1918: 'List of RFC 1918 CIDR blocks',
    rfc3849: 'List of RFC 3849 CIDR blocks',
    rfc5735: 'List of RFC 5735 CIDR blocks',
    rfc6598: 'List of RFC 6598 CIDR blocks',
    rfc6761: 'List of RFC 6761 Special-Use Domain Names',
    'ti-falsepositives': 'Hashes that are often included in IOC lists but are false positives.',
    wikimedia: 'List of known Wikimedia address ranges',
  },
  popular: {
    alexa: 'Top 1000 website from Alexa',
    'automated-malware-analysis':
      'List of known domains used by automated malware analysis services & security vendors',
    cisco_top1000: 'Top 1000 websites from Cisco Umbrella',
    cisco_top5k: 'Top 5000 websites from Cisco Umbrella',
    cisco_top10k: 'Top 10 000 websites from Cisco Umbrella',
    cisco_top20k: 'Top 20 000 websites from Cisco Umbrella',
    'cloudflare-top10k': 'Top 10,000 domains from Cloudflare Radar',
    majestic_million: 'Top 10000 websites from Majestic Million',
    'security-provider-blogpost': 'List of known security providers/vendors blog domain',
    tranco10k: 'Top 10K most-used sites from Tranco',
    'whats-my-ip': 'List of known domains to know external IP',
  },
  front: {
    akamai: 'List of known Akamai IP ranges',
    cloudflare: 'List of known Cloudflare IP ranges',
    'crl-ip': 'CRL and OCSP IP addresses',
    fastly: 'List of known Fastly IP address ranges',
    'parking-domain': 'Parking domains',
    'telegram-ips': 'List of known Telegram IP address ranges',
    zscaler: 'List of known Zscaler IP address ranges',
  },
  cloud: {
    'amazon-aws': 'List of known Amazon AWS IP address ranges',
    github: 'List of known GitHub IP ranges (https://api.github.com/meta)',
    'google-gcp': 'List of known GCP (Google Cloud Platform) IP address ranges',
    'microsoft-azure': 'List of known Microsoft Azure Datacenter IP Ranges',
    'oracle-oci': 'List of known Oracle Cloud Infrastructure (OCI) IP address ranges',
    'smtp-sending-ips': 'List of known SMTP sending IP ranges',
  },
  service: {
    'disposable-email': 'List of disposable email domains',
    'link-in-bio': 'List of known link in Bio domains',
    'lots-project': 'List of LOTS (Living Off Trusted Sites) Project Domains',
    'parking-domain-ns': 'Parking domains name server',
    'public-ipfs-gateways': 'List of known public IPFS gateways',
    'url-shortener': 'List of known URL Shorteners domains',
  },
  tenants: { 'dynamic-dns': 'List of known dynamic DNS domains' },
  suffix: { 'second-level-tlds': 'Second level TLDs as known by Mozilla Foundation' },
  scanner: {
    'censys-scanning': 'Censys IP Ranges Used for Scanning',
    shadowserver: 'Shadowserver IP-Ranges, pot. used for Scanning',
    'shodan-scanning': 'Shodan IP-Ranges, pot. used for Scanning',
  },
  sinkhole: { sinkholes: 'List of known sinkholes' },
  other: {
    'common-contact-emails': 'Common contact e-mail addresses',
    'findip-host':
      'List of known hostname used for querying your source IP. This can be used as exclusion for your Passive DNS lookup.',
    phone_numbers: 'Unattributed phone number.',
    tlds: 'TLDs as known by IANA',
  },
};

const KNOWN = Object.entries(LISTS).flatMap(([kind, lists]) =>
  Object.entries(lists).map(([name, title]) => ({ name, title, kind: kind as WarningKind })),
);

/** A known list is recognised by its title, else by the name that it was saved under. Another is named by its title. */
export function warningListName(title: string, savedAs: string): string {
  const known =
    KNOWN.find((list) => nameKey(list.title) === nameKey(title)) ??
    KNOWN.find((list) => list.name === savedAs || list.name === title);
  return known?.name ?? (slugOf(title).slice(0, 80) || slugOf(savedAs));
}

export function isKnownWarningList(name: string): boolean {
  return KNOWN.some((list) => list.name === name);
}

export function warningKindOf(name: string): WarningKind {
  return KNOWN.find((list) => list.name === name)?.kind ?? (name.endsWith('-scanning') ? 'scanner' : 'other');
}

/** Domains on the lists of well-known services and much-visited sites whose subdomains can be customers'. */
export const TENANT_DOMAINS: ReadonlySet<string> = new Set(
  `akadns.net akamai.net akamaiedge.net aliyuncs.com anondns.net awstrack.me azure-api.net azure-apim.net
   azure-devices.net azure-mobile.net azure.com azure.net azureedge.net azurehdinsight.net azurewebsites.net
   b-cdn.net blogspot.com cloudapp.net codeplex.com contaboserver.net edgecastcdn.net firebaseio.com formstack.com
   googleusercontent.com homeserver.com host.secureserver.net hostingersite.com hwcdn.net microsoftcrmportals.com
   msappproxy.net msecnd.net mypinata.cloud myqcloud.com nip.io onmicrosoft.com phicdn.net r2.cloudflarestorage.com
   remotewebaccess.com screenconnect.com sharepoint.com sslip.io storage.googleapis.com teachable.com
   trafficmanager.net translate.goog visualstudio.com volces.com vps.ovh.net windows.net ydns.eu`.split(/\s+/),
);

/**
 * The public suffix list has a wildcard for these services, and so takes one customer's host for a suffix. Under most
 * of its wildcards that is right, as the label is a region.
 */
export const TENANT_AT_A_WILDCARD =
  /^(?:[^.]+\.(?:localto\.net|eth\.link|raw\.icp\d\.io)|\w+-[\w-]+\.at\.ply\.gg|ec2-[\d-]+\.compute-1\.amazonaws\.com)$/;

const REGION = String.raw`[a-z]{2}(?:-[a-z]+)+-\d+`;

/** Hosts that serve all of a cloud's customers, though they stand among the customers' own names. */
export const SHARED_ENDPOINT = new RegExp(
  `^(?:${[
    String.raw`[^.]+(?:\.dualstack)?(?:\.${REGION})?\.amazonaws`,
    String.raw`[^.]+\.(?:googleapis|githubusercontent)`,
    String.raw`(?:f\d+|s3\.${REGION})\.backblazeb2`,
    String.raw`[^.]+\.${REGION}\.oraclecloud`,
    String.raw`s3(?:\.${REGION})?\.wasabisys`,
    String.raw`${REGION}\.linodeobjects`,
    String.raw`[a-z]{3}\d\.digitaloceanspaces`,
    String.raw`oss-[^.]+\.aliyuncs`,
    String.raw`(?:lh\d|drive)\.googleusercontent`,
    String.raw`img\d\.wsimg`,
  ].join('|')})\\.com$`,
);

/** Anyone can have a mailbox at these, so a listing of the domain says nothing of a sender. */
export const MAIL_PROVIDERS: ReadonlySet<string> = new Set(
  `126.com 163.com aol.com bk.ru daum.net fastmail.com gmail.com gmx.com gmx.de gmx.net googlemail.com hotmail.co.uk
   hotmail.com icloud.com inbox.ru list.ru live.com mail.com mail.ru me.com msn.com naver.com onionmail.org outlook.com
   pm.me proton.me protonmail.ch protonmail.com qq.com rambler.ru tuta.io tutanota.com ukr.net web.de yahoo.co.jp
   yahoo.co.uk yahoo.com yandex.com yandex.ru zoho.com`.split(/\s+/),
);
