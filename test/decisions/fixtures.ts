import { stringify } from 'yaml';
import { threatFox, warningList } from '../indicators/fixtures.js';
import { attackBundle, attackObject, galaxyCluster, relationship, uuidOf } from '../support/graph-files.js';

/** A small world in the layouts of the real sources. Its threats, products and indicators are made up. */

export const sigmaRule = (title: string, fields: object = {}) =>
  stringify({
    title,
    id: uuidOf(title),
    status: 'test',
    author: 'Example Labs',
    date: '2026-01-05',
    logsource: { product: 'windows', category: 'process_creation' },
    detection: { selection: { 'CommandLine|contains': 'x' }, filter_main: { User: 'y' }, condition: 'selection' },
    level: 'medium',
    ...fields,
  });

const tactic = (id: string, name: string) =>
  attackObject('x-mitre-tactic', id, name, { x_mitre_shortname: name.toLowerCase().replaceAll(' ', '-') });
const technique = (id: string, name: string, phase_name: string, ...x_mitre_platforms: string[]) =>
  attackObject('attack-pattern', id, name, {
    kill_chain_phases: [{ kill_chain_name: 'mitre-attack', phase_name }],
    x_mitre_platforms,
  });

const entry = technique('T1190', 'Exploit Public-Facing Application', 'initial-access', 'Windows', 'Linux');
const shell = technique('T1059', 'Command Interpreter', 'execution', 'Windows', 'Linux');
const oldShell = { ...technique('T1064', 'Scripting', 'execution', 'Windows'), revoked: true };
const push = technique('T1621', 'MFA Request Generation', 'credential-access', 'Identity Provider', 'SaaS', 'Windows');
const tickets = technique('T1558', 'Steal Kerberos Tickets', 'credential-access', 'Windows');
const proxy = technique('T1090', 'Proxy', 'command-and-control', 'Windows', 'Linux');

const heron = attackObject('intrusion-set', 'G9001', 'Velvet Heron');
const otter = attackObject('intrusion-set', 'G9002', 'Marble Otter');
const campaign = attackObject('campaign', 'C9001', 'Operation Lantern Fall');
const quill = attackObject('malware', 'S9001', 'Quillrat', { x_mitre_platforms: ['Windows'] });

const component = attackObject('x-mitre-data-component', 'DC9001', 'Process Creation', {
  x_mitre_log_sources: [{ name: 'Win:Monitor' }, { name: 'linux:audit' }],
});
const analytic = (id: string, platform: string, name: string) =>
  attackObject('x-mitre-analytic', id, `Analytic ${id}`, {
    x_mitre_platforms: [platform],
    x_mitre_log_source_references: [{ x_mitre_data_component_ref: component.id, name }],
  });
const analytics = [analytic('AN9001', 'Windows', 'Win:Monitor'), analytic('AN9002', 'Linux', 'linux:audit')];
const strategy = attackObject('x-mitre-detection-strategy', 'DET9001', 'Watching Processes', {
  x_mitre_analytic_refs: analytics.map(({ id }) => id),
});

const ATTACK = attackBundle([
  tactic('TA0001', 'Initial Access'),
  tactic('TA0002', 'Execution'),
  tactic('TA0006', 'Credential Access'),
  tactic('TA0011', 'Command and Control'),
  ...[entry, shell, oldShell, push, tickets, proxy, heron, otter, campaign, quill, component, strategy, ...analytics],
  relationship(oldShell, 'revoked-by', shell),
  relationship(heron, 'uses', proxy, { description: 'Velvet Heron set up port forwarding with netsh portproxy.' }),
  relationship(heron, 'uses', entry, { description: 'Velvet Heron exploited CVE-2021-10001 to get in.' }),
  ...[shell, tickets, quill].map((used) => relationship(heron, 'uses', used)),
  ...[shell, push].map((used) => relationship(otter, 'uses', used)),
  ...[shell, tickets].map((used) => relationship(quill, 'uses', used)),
  relationship(campaign, 'attributed-to', heron),
  ...[entry, shell, push, tickets, proxy].map((detected) => relationship(strategy, 'detects', detected)),
]);

export const kev = (rows: [cveID: string, vendorProject: string, product: string, dateAdded: string][]) => ({
  catalogVersion: '2026.08.21',
  vulnerabilities: rows.map(([cveID, vendorProject, product, dateAdded]) => ({
    cveID,
    vendorProject,
    product,
    dateAdded,
    vulnerabilityName: `${vendorProject} ${product} Command Injection`,
  })),
});

export const KEV_ROWS: Parameters<typeof kev>[0] = [
  ['CVE-2021-10001', 'Examplesoft', 'Tunnelgate', '2021-11-03'],
  ['CVE-2026-10002', 'Examplesoft', 'Mailroom', '2026-08-10'],
  ['CVE-2026-10003', 'Examplesoft', 'Mailroom', '2026-08-12'],
  ['CVE-2026-10004', 'Otherware', 'Ledgerbox', '2026-08-15'],
];

export const cveRecord = (cveId: string, vendor: string, product: string, fixedIn: string, datePublished: string) => ({
  dataType: 'CVE_RECORD',
  dataVersion: '5.1',
  cveMetadata: { cveId, state: 'PUBLISHED', datePublished },
  containers: {
    cna: {
      descriptions: [{ lang: 'en', value: `A flaw in ${product}.` }],
      affected: [
        {
          vendor,
          product,
          defaultStatus: 'unaffected',
          versions: [{ version: '2.0.0', lessThan: fixedIn, status: 'affected', versionType: 'semver' }],
        },
      ],
    },
  },
});

const listing = (ioc_value: string, malware_printable: string) => ({
  ioc_value,
  malware: malware_printable,
  malware_printable,
  first_seen_utc: '2026-08-18 10:00:00',
});

export const FILES = {
  'attack.json': ATTACK,
  'ics.json': attackBundle(
    [attackObject('attack-pattern', 'T0884', 'Proxy', { x_mitre_domains: ['ics-attack'] })],
    'ics-attack',
  ),
  'actors.json': galaxyCluster('threat-actor', {
    'Velvet Heron': { 'targeted-sector': ['Finance'], 'cfr-suspected-victims': ['Germany'], synonyms: ['Marsh Crew'] },
    'Marble Otter': { 'targeted-sector': ['Health'], 'cfr-suspected-victims': ['Japan'], synonyms: ['Marsh Crew'] },
  }),
  'kev.json': kev(KEV_ROWS),
  'old.json': cveRecord('CVE-2021-10001', 'Examplesoft', 'Tunnelgate', '2.4.1', '2021-10-01T00:00:00Z'),
  'new.json': cveRecord('CVE-2026-10005', 'Thirdparty', 'Wikiloom', '2.4.1', '2026-08-01T00:00:00Z'),
  'threatfox.json': threatFox({
    1: listing('one.quill.example', 'Quillrat'),
    2: listing('two.quill.example', 'Quillrat'),
    3: { ioc_value: 'heron.example', tags: 'VelvetHeron' },
    4: { ioc_value: 'otter.example', tags: 'MarbleOtter' },
  }),
  'public-dns-v4/list.json': warningList('List of known IPv4 public DNS resolvers', 'cidr', ['192.0.2.53']),
  'tranco10k/list.json': warningList('Popular', 'hostname', ['paste.example']),
  'lots-project/list.json': warningList('Trusted sites', 'hostname', ['paste.example']),
  'portproxy.yml': sigmaRule('Port Forwarding Via Netsh', { tags: ['attack.t1090'], level: 'low' }),
  'tunnel.yml': sigmaRule('Tunnelling Tool Started', { tags: ['attack.t1090'], level: 'high' }),
  'socks.yml': sigmaRule('Socks Listener', { tags: ['attack.t1090'], logsource: { product: 'linux' } }),
  'script.yml': sigmaRule('Script From Temp', { tags: ['attack.t1064'] }),
  'cloud.yml': sigmaRule('Instance Startup Changed', {
    tags: ['attack.t1059'],
    level: 'critical',
    logsource: { product: 'aws' },
  }),
  'heron.yml': sigmaRule('Heron Dropper Paths', { tags: ['attack.g9001', 'cve.2021-10001'] }),
  'foreign.yml': sigmaRule('Marble Otter Relay', { tags: ['attack.t1090', 'detection.emerging-threats'] }),
};
