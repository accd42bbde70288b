import { type EntityType, slugOf } from '../../domain/index.js';
import { entryRecord, type EntryRecord, linkRecord, type Predicate, type SourceRecord } from '../../knowledge/index.js';

const entry = (
  type: EntityType,
  name: string,
  externalId: string,
  description: string,
  rest: Partial<EntryRecord> = {},
): SourceRecord => entryRecord(externalId, { type, name, externalId, description, ...rest });

const numbered = (type: EntityType, name: string, externalId: string, description: string): SourceRecord =>
  entry(type, name, externalId, description, { slug: externalId.toLowerCase() });

const links = (from: string, predicate: Predicate, ...targets: string[]): SourceRecord[] =>
  targets.map((to) => linkRecord(`${from}:${predicate}:${to}`, { from: { key: from }, predicate, to: { key: to } }));

const linksByName = (from: string, predicate: Predicate, type: EntityType, ...names: string[]): SourceRecord[] =>
  names.map((name) =>
    linkRecord(`${from}:${predicate}:${slugOf(name)}`, { from: { key: from }, predicate, to: { type, name } }),
  );

/** A few well-known public facts, enough for each step of an investigation to answer. */
export const STARTER_RECORDS: readonly SourceRecord[] = [
  entry(
    'actor',
    'APT29',
    'G0016',
    "An espionage group that the US and UK governments attribute to Russia's foreign intelligence service.",
    {
      aliases: ['Cozy Bear', 'Midnight Blizzard', 'NOBELIUM', 'The Dukes'],
    },
  ),
  entry(
    'actor',
    'APT28',
    'G0007',
    "An espionage and influence group that Western governments attribute to Russia's military intelligence.",
    {
      aliases: ['Fancy Bear', 'Forest Blizzard', 'Sofacy'],
    },
  ),
  entry(
    'actor',
    'Volt Typhoon',
    'G1017',
    'A group linked to the Chinese state that hides in infrastructure networks by using built-in tools.',
    {
      aliases: ['Vanguard Panda'],
    },
  ),
  entry(
    'campaign',
    'SolarWinds Compromise',
    'C0024',
    'Backdoored updates of SolarWinds Orion reached thousands of its customers in 2020.',
  ),
  entry('malware', 'SUNBURST', 'S0559', 'The backdoor hidden in SolarWinds Orion.', { aliases: ['Solorigate'] }),
  entry('malware', 'Cobalt Strike', 'S0154', 'A commercial red-team framework, widely pirated by intruders.'),
  entry('malware', 'Mimikatz', 'S0002', 'An open-source tool that takes credentials from Windows.'),
  numbered('technique', 'PowerShell', 'T1059.001', 'Running commands and scripts through PowerShell.'),
  numbered('technique', 'Spearphishing Attachment', 'T1566.001', 'Mailing a chosen victim a file that runs code.'),
  numbered('technique', 'LSASS Memory', 'T1003.001', "Reading credentials from the memory of Windows' logon service."),
  numbered('tactic', 'Initial Access', 'TA0001', 'Getting in.'),
  numbered('tactic', 'Execution', 'TA0002', 'Running code.'),
  numbered('tactic', 'Credential Access', 'TA0006', 'Stealing credentials.'),

  ...links('G0016', 'uses', 'S0559', 'S0154', 'S0002', 'T1059.001', 'T1566.001'),
  ...links('G0007', 'uses', 'S0002', 'T1059.001', 'T1566.001', 'T1003.001'),
  ...links('G1017', 'uses', 'S0002', 'T1059.001', 'T1003.001'),
  ...links('C0024', 'attributed_to', 'G0016'),
  ...links('C0024', 'uses', 'S0559', 'S0154'),
  ...links('S0154', 'uses', 'T1059.001', 'T1003.001'),
  ...links('S0002', 'uses', 'T1003.001'),
  ...links('T1566.001', 'in_tactic', 'TA0001'),
  ...links('T1059.001', 'in_tactic', 'TA0002'),
  ...links('T1003.001', 'in_tactic', 'TA0006'),
  ...linksByName('G0016', 'originates_from', 'country', 'Russia'),
  ...linksByName('G0007', 'originates_from', 'country', 'Russia'),
  ...linksByName('G1017', 'originates_from', 'country', 'China'),
  ...linksByName('G0016', 'targets', 'sector', 'Government', 'Think Tanks'),
  ...linksByName('G0007', 'targets', 'sector', 'Government', 'Defense'),
  ...linksByName('G1017', 'targets', 'sector', 'Energy', 'Water', 'Telecoms'),
  ...linksByName('G1017', 'targets', 'country', 'United States'),
  ...linksByName('G0007', 'exploits', 'cve', 'CVE-2023-23397'),
];
