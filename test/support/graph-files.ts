import { createHash } from 'node:crypto';

/** Small files in the layouts of ATT&CK, the galaxy and KEV. Their names are made up. */

export const uuidOf = (seed: string) =>
  createHash('md5')
    .update(seed)
    .digest('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

export function attackObject(type: string, externalId: string, name: string, fields: object = {}): any {
  return {
    type,
    id: `${type}--${uuidOf(type + externalId)}`,
    name,
    modified: '2026-01-01T00:00:00.000Z',
    x_mitre_domains: ['enterprise-attack'],
    external_references: [
      { source_name: 'mitre-attack', external_id: externalId, url: `https://attack.example/${externalId}` },
    ],
    ...fields,
  };
}

export function relationship(source: any, type: string, target: any, fields: object = {}) {
  const id = `relationship--${uuidOf(source.id + type + target.id)}`;
  return { type: 'relationship', id, source_ref: source.id, relationship_type: type, target_ref: target.id, ...fields };
}

export const cited = (year: number, title: string) => ({
  external_references: [
    {
      source_name: title,
      description: `Example Labs. (${year}, March 4). ${title}. Retrieved May 1, 2026.`,
      url: `https://labs.example/${year}`,
    },
  ],
});

export function attackBundle(objects: any[], domain = 'enterprise-attack') {
  const tactic_refs = objects.filter(({ type }) => type === 'x-mitre-tactic').map(({ id }) => id);
  return { type: 'bundle', objects: [attackObject('x-mitre-matrix', domain, 'Matrix', { tactic_refs }), ...objects] };
}

export const galaxyCluster = (type: string, values: Record<string, object>) => ({
  type,
  uuid: uuidOf(type),
  values: Object.entries(values).map(([value, meta]) => ({ value, uuid: uuidOf(type + value), meta })),
});

export const kevCatalogue = (cves: string[], dateReleased = '2026-08-21T10:00:00Z') => ({
  catalogVersion: dateReleased.slice(0, 10),
  dateReleased,
  count: cves.length,
  vulnerabilities: cves.map((cveID) => ({
    cveID,
    vendorProject: 'Examplesoft',
    product: 'Gateway',
    vulnerabilityName: 'Examplesoft Gateway Command Injection',
    dateAdded: '2026-03-02',
    shortDescription: 'The gateway runs commands for anyone.',
  })),
});

const inPhase = (phase_name: string, ...x_mitre_platforms: string[]) => ({
  kill_chain_phases: [{ kill_chain_name: 'mitre-attack', phase_name }],
  x_mitre_platforms,
});

const processes = attackObject('x-mitre-data-component', 'DC9001', 'Process Start', {
  x_mitre_log_sources: [
    { name: 'Win:Monitor', channel: '1' },
    { name: 'linux:audit', channel: 'execve' },
  ],
});
const files = attackObject('x-mitre-data-component', 'DC9002', 'File Write', {
  x_mitre_log_sources: [{ name: 'Win:Monitor', channel: '11' }],
});
const analytic = (id: string, platform: string, ...reads: [any, string][]) =>
  attackObject('x-mitre-analytic', id, `Analytic ${id}`, {
    x_mitre_platforms: [platform],
    x_mitre_log_source_references: reads.map(([component, name]) => ({
      x_mitre_data_component_ref: component.id,
      name,
    })),
  });
const analytics = [
  analytic('AN9001', 'Windows', [processes, 'Win:Monitor']),
  analytic('AN9002', 'Linux', [processes, 'linux:audit']),
  analytic('AN9003', 'Windows', [processes, 'Win:Monitor'], [files, 'Win:Monitor']),
];

export const WORLD = {
  heron: attackObject('intrusion-set', 'G9001', 'APT91', {
    aliases: ['APT91', 'Velvet Heron', 'Shared Marsh'],
    description: '[APT91](https://attack.example/G9001) has targeted the energy sector in Norway.(Citation: Labs 2026)',
  }),
  otter: attackObject('intrusion-set', 'G9002', 'Marble Otter Team', {
    aliases: ['Marble Otter Team', 'Shared Marsh'],
  }),
  quillGroup: attackObject('intrusion-set', 'G9003', 'Quillon'),
  oldHeron: attackObject('intrusion-set', 'G9004', 'UNC9104', { revoked: true }),
  campaign: attackObject('campaign', 'C9001', 'Operation Lantern Fall', { last_seen: '2026-06-01T00:00:00.000Z' }),
  quill: attackObject('malware', 'S9001', 'Quillon', { x_mitre_platforms: ['Windows'] }),
  dropper: attackObject('tool', 'S9002', 'Zentrafold', {
    x_mitre_aliases: ['Zentrafold', 'Velvet Heron'],
    x_mitre_platforms: ['Linux'],
  }),
  retiredTool: attackObject('tool', 'S9003', 'Oldwrench', { x_mitre_deprecated: true }),
  execution: attackObject('x-mitre-tactic', 'TA9002', 'Running Code', { x_mitre_shortname: 'running-code' }),
  shell: attackObject('attack-pattern', 'T9059', 'Shell Abuse', inPhase('running-code', 'Windows', 'Linux')),
  script: attackObject('attack-pattern', 'T9059.001', 'Script Host', inPhase('running-code', 'Windows')),
  oldScript: attackObject('attack-pattern', 'T9086', 'Script Host', { revoked: true }),
  oldMitigation: attackObject('course-of-action', 'T9086', 'Script Host Mitigation', { x_mitre_deprecated: true }),
  signing: attackObject('course-of-action', 'M9001', 'Script Signing'),
  shellWatch: attackObject('x-mitre-detection-strategy', 'DET9001', 'Watching Shells', {
    x_mitre_analytic_refs: [analytics[0].id, analytics[1].id],
  }),
  scriptWatch: attackObject('x-mitre-detection-strategy', 'DET9002', 'Watching Scripts', {
    x_mitre_analytic_refs: [analytics[2].id],
  }),
};

const w = WORLD;
export const WORLD_OBJECTS = [
  ...Object.values(w),
  processes,
  files,
  ...analytics,
  relationship(w.oldHeron, 'revoked-by', w.heron),
  relationship(w.oldScript, 'revoked-by', w.script),
  relationship(w.script, 'subtechnique-of', w.shell),
  relationship(w.heron, 'uses', w.shell, {
    description: 'It exploited CVE-2026-10001 to start a shell.',
    ...cited(2026, 'Herons at the gate'),
  }),
  relationship(w.heron, 'uses', w.script, cited(2021, 'Scripted herons')),
  relationship(w.heron, 'uses', w.quill),
  relationship(w.heron, 'uses', w.dropper),
  relationship(w.heron, 'uses', w.retiredTool),
  relationship(w.otter, 'uses', w.script, cited(2015, 'An otter long ago')),
  relationship(w.quill, 'uses', w.script),
  relationship(w.campaign, 'attributed-to', w.heron),
  relationship(w.signing, 'mitigates', w.script),
  relationship(w.shellWatch, 'detects', w.shell),
  relationship(w.scriptWatch, 'detects', w.script),
];

export const WORLD_FILES = {
  'attack.json': attackBundle(WORLD_OBJECTS),
  'actors.json': galaxyCluster('threat-actor', {
    'Velvet Heron': {
      synonyms: ['Marsh Stalker', 'Quillon'],
      country: 'RU',
      'cfr-suspected-victims': ['Germany'],
      'cfr-target-category': ['Government'],
    },
    'River Crew': { synonyms: ['G9002'] },
    'Lone Pangolin': { synonyms: ['Marsh Stalker', 'Mauve Squall'], 'targeted-sector': ['Health'] },
  }),
  'stealers.json': galaxyCluster('stealer', { 'Brixmal Stealer': {} }),
  'branded.json': galaxyCluster('branded-vulnerability', { GateCrash: { aliases: ['CVE-2026\u201310001'] } }),
  'kev.json': kevCatalogue(['CVE-2026-10001', 'CVE-2026-10002']),
};
