import { nameKey } from '../../domain/index.js';
import type { Entity } from '../graph/entity.js';
import type { RuleCard } from './rule.js';

const CLOUD_SUITE = ['Office Suite', 'Identity Provider', 'SaaS'];

/** What people call a platform; the ATT&CK platforms that it is; the Sigma products that log it. */
const PLATFORMS: readonly [words: string, attack: readonly string[], sigma: string][] = [
  ['windows, win, active directory, ad, exchange server, sharepoint', ['Windows'], 'windows rpc_firewall'],
  ['linux, ubuntu, debian, rhel, red hat, centos, suse, unix', ['Linux'], 'linux'],
  ['macos, mac, osx, os x, mac os', ['macOS'], 'macos'],
  ['iaas, cloud', ['IaaS'], 'aws azure gcp'],
  ['aws, amazon web services, ec2', ['IaaS'], 'aws'],
  ['azure', ['IaaS', 'Identity Provider'], 'azure'],
  ['gcp, google cloud', ['IaaS'], 'gcp'],
  ['oci, oracle cloud, alibaba cloud, ibm cloud, digitalocean', ['IaaS'], ''],
  ['identity provider, idp, sso', ['Identity Provider'], 'azure okta onelogin'],
  ['entra, entra id, azure ad, aad', ['Identity Provider'], 'azure'],
  ['okta, auth0', ['Identity Provider'], 'okta'],
  ['onelogin', ['Identity Provider'], 'onelogin'],
  ['duo, pingfederate, ping identity, keycloak, adfs', ['Identity Provider'], ''],
  ['office suite', ['Office Suite'], 'm365'],
  ['m365, o365, microsoft 365, office 365, exchange online', CLOUD_SUITE, 'm365 azure'],
  ['google workspace, gsuite, g suite', CLOUD_SUITE, 'gcp'],
  ['saas', ['SaaS'], 'm365 github bitbucket okta'],
  ['github', ['SaaS'], 'github'],
  ['bitbucket', ['SaaS'], 'bitbucket'],
  ['salesforce, slack, snowflake, servicenow, workday', ['SaaS'], ''],
  ['containers, container, docker, kubernetes, k8s, eks, aks, gke, openshift', ['Containers'], 'kubernetes'],
  ['network devices, network', ['Network Devices'], 'cisco juniper huawei fortigate fortios paloalto zeek'],
  ['cisco, cisco ios', ['Network Devices'], 'cisco'],
  ['juniper, junos', ['Network Devices'], 'juniper'],
  ['fortinet, fortigate, fortios', ['Network Devices'], 'fortigate fortios'],
  ['palo alto, paloalto, pan os', ['Network Devices'], 'paloalto'],
  ['zeek', [], 'zeek'],
  ['esxi, vsphere, vcenter, vmware', ['ESXi'], ''],
  ['android', ['Android'], ''],
  ['ios, iphone, ipados', ['iOS'], ''],
  ['ics, ot, scada, plc', ['ICS'], ''],
  ['pre', ['PRE'], ''],
];

const BY_WORDS = new Map(PLATFORMS.flatMap((row) => row[0].split(', ').map((words) => [nameKey(words), row] as const)));
const LONGEST_NAME_WORDS = 3;
const MOST_WORDS = 24;

/** The platforms that a caller runs, read from its own words. */
export class Platforms {
  /** As ATT&CK spells them. */
  readonly names = new Set<string>();
  readonly unrecognised: string[] = [];
  private readonly products = new Set<string>();

  constructor(written: readonly string[]) {
    for (const text of written) if (!this.read(text)) this.unrecognised.push(text);
  }

  /** None was named, so nothing is ruled out. */
  get isAny(): boolean {
    return this.names.size === 0;
  }

  /** Whether a technique, analytic or malware is for one of them. One that names no platform may be. */
  canRun(entity: Entity): boolean {
    if (this.isAny) return true;
    if (isIndustrial(entity)) return this.names.has('ICS');
    return entity.platforms.length === 0 || entity.platforms.some((platform) => this.names.has(platform));
  }

  /** A rule that names no product reads proxy, DNS or web server logs, which any platform can have. */
  haveLogsFor({ logSource: { product } }: RuleCard): boolean {
    return this.isAny || product === undefined || this.products.has(product);
  }

  private read(text: string): boolean {
    const words = text.split(/[^\p{L}\p{N}]+/u, MOST_WORDS).map(nameKey);
    let recognised = false;
    for (let at = 0; at < words.length; at++) {
      for (let length = Math.min(LONGEST_NAME_WORDS, words.length - at); length > 0; length--) {
        const row = BY_WORDS.get(words.slice(at, at + length).join(''));
        if (!row) continue;
        for (const name of row[1]) this.names.add(name);
        for (const product of row[2].split(' ')) this.products.add(product);
        recognised = true;
        at += length - 1;
        break;
      }
    }
    return recognised;
  }
}

/** ATT&CK gives its ICS techniques no platform. */
function isIndustrial({ type, entries }: Entity): boolean {
  const domains = entries[0]?.body.attributes?.domains;
  return type !== 'malware' && Array.isArray(domains) && domains.length === 1 && domains[0] === 'ics-attack';
}
