import type { Disposition } from '../../assessments/index.js';
import { groupBy, listed, namesOf, type ObservableType, toScore } from '../../domain/index.js';
import { allowlistEvidenceId, listingEvidenceId, warningEvidenceId, weightOf } from '../../knowledge/index.js';
import type { PivotType } from '../hunt.dto.js';
import { analyticsByNumber, type Hunt, type Lead, type PivotDraft } from '../hunt.js';
import { isHarmless, type Observations, type Sighting } from '../observations.js';
import { PIVOT_SCORES } from '../weights.js';

interface Step {
  readonly type: PivotType;
  readonly question: (values: string) => string;
  readonly intent: string;
  readonly fields: readonly string[];
  /** The technique whose analytics carry it out. */
  readonly technique: string;
}

const WHO_CONNECTED: Step = {
  type: 'process_pivot',
  question: (values) => `Which process contacted ${values}, and what started it?`,
  intent: 'Join the connections to process events, then read the parent, the command line and the files written next.',
  fields: ['process_name', 'command_line', 'parent_process', 'file_hash', 'user'],
  technique: 'T1105',
};
const SIGN_INS: Step = {
  type: 'identity_pivot',
  question: (values) => `Did any account sign in from ${values}?`,
  intent: 'Search VPN, single sign-on and remote access logs by source address, and look for a success after failures.',
  fields: ['user', 'source_ip', 'event_outcome', 'mfa_result', 'user_agent'],
  technique: 'T1078',
};
const VISITORS: Step = {
  type: 'identity_pivot',
  question: (values) => `Did anyone who met ${values} then sign in from somewhere new?`,
  intent: 'For each such user, review the sign-ins, new sessions, MFA changes and mail rules that followed.',
  fields: ['user', 'source_ip', 'session_id', 'mfa_result'],
  technique: 'T1078',
};

/** For each type, the sweep for the value and then what to ask of its hits. */
const STEPS: Record<ObservableType, readonly Step[]> = {
  ip: [
    {
      type: 'network_pivot',
      question: (values) => `Which hosts exchanged traffic with ${values}, and how regularly?`,
      intent:
        'Search firewall, flow and proxy logs in both directions. Group by host; look for even intervals and large uploads.',
      fields: ['source_ip', 'destination_ip', 'destination_port', 'bytes_out', 'action'],
      technique: 'T1071',
    },
    WHO_CONNECTED,
    SIGN_INS,
  ],
  domain: [
    {
      type: 'network_pivot',
      question: (values) => `Which hosts looked up or contacted ${values}, and since when?`,
      intent:
        'Search DNS, proxy and TLS logs for the name and its subdomains. Note the first contact and the addresses returned.',
      fields: ['dns_query', 'dns_answer', 'tls_server_name', 'source_ip', 'bytes_out'],
      technique: 'T1071',
    },
    WHO_CONNECTED,
    VISITORS,
  ],
  url: [
    {
      type: 'network_pivot',
      question: (values) => `Who requested ${values}, and what came back?`,
      intent:
        'Search proxy logs and mail links for the URL. Check the referrer, the response and any POST that followed.',
      fields: ['url', 'user', 'http_method', 'http_status', 'referrer', 'content_type'],
      technique: 'T1071.001',
    },
    WHO_CONNECTED,
    VISITORS,
  ],
  hash: [
    {
      type: 'telemetry_search',
      question: (values) => `On which hosts is or was the file ${values}?`,
      intent:
        'Search file, process, mail attachment and download events for the hash. Note where and when it first came.',
      fields: ['file_hash', 'file_path', 'signer', 'download_url'],
      technique: 'T1105',
    },
    {
      type: 'process_pivot',
      question: (values) => `Did ${values} run, and what did it do next?`,
      intent:
        'Read the process tree of each run: its parent, children, connections, and the services, tasks or keys it made.',
      fields: ['file_hash', 'command_line', 'parent_process', 'destination_ip', 'user'],
      technique: 'T1204.002',
    },
  ],
  email: [
    {
      type: 'telemetry_search',
      question: (values) => `Who received mail from ${values}, or answered it?`,
      intent: 'Search mail logs by sender, reply-to and sending domain. Collect the links and attachments.',
      fields: ['sender', 'recipient', 'subject', 'url', 'attachment_hash', 'dmarc_result'],
      technique: 'T1566',
    },
    VISITORS,
  ],
};

const INBOUND = /^(?:source|src|client|attacker|inbound|origin)/i;
const UNLISTED_CONFIDENCE = 0.3;
const DAYS = 30;

/** Values of one type and verdict are hunted together. */
export function sightingLeads(observations: Observations, hunt: Hunt): Lead[] {
  const { sightings } = observations;
  const groups = groupBy(sightings, ({ disposition, dossier }) => `${disposition} ${dossier.subject.type}`);
  const having = (disposition: Disposition): Sighting[] => sightings.filter((one) => one.disposition === disposition);
  const doubted = having('suspicious').filter(({ dossier }) => dossier.reputation.warnings.length > 0);
  return [
    ...[...groups].flatMap(([key, group]) => sweepLeads(key, group, hunt)),
    ...leadFor('escalation', having('malicious'), PIVOT_SCORES.escalation, escalation),
    ...leadFor(
      'benign',
      having('benign'),
      isHarmless(observations) ? PIVOT_SCORES.suppression : PIVOT_SCORES.doubt,
      suppression,
    ),
    ...leadFor('doubted', doubted, PIVOT_SCORES.doubt, suppression),
    ...leadFor('unlisted', having('unknown'), PIVOT_SCORES.indicators.unlisted, expansion),
  ];
}

function leadFor(key: string, group: Sighting[], score: number, draft: (group: Sighting[]) => PivotDraft): Lead[] {
  return group.length > 0 ? [{ key, kind: key, score, draft: () => draft(group) }] : [];
}

function sweepLeads(key: string, group: readonly Sighting[], hunt: Hunt): Lead[] {
  const [first] = group;
  if (!first) return [];
  const steps = STEPS[first.dossier.subject.type];
  const isInbound = steps.includes(SIGN_INS) && group.every(({ role }) => INBOUND.test(role ?? ''));
  const ordered = isInbound ? [SIGN_INS, ...steps.slice(0, 1)] : steps;
  return ordered.slice(0, first.disposition === 'benign' ? 1 : undefined).map((step, position) => ({
    key: `${key} ${step.type}`,
    kind: step.type,
    score: PIVOT_SCORES.sweep[first.disposition] * PIVOT_SCORES.followUpShare ** position,
    draft: () => ({
      ...groundsOf(group),
      type: step.type,
      question: step.question(valuesOf(group)),
      intent: step.intent,
      fields: ['timestamp', 'host', ...step.fields],
      analytics: analyticsByNumber(step.technique, hunt),
    }),
  }));
}

function escalation(group: Sighting[]): PivotDraft {
  return {
    ...groundsOf(group),
    type: 'case_escalation',
    question: `Did the contact with ${valuesOf(group)} succeed, and who must respond?`,
    intent:
      'Open a case with the hosts and accounts involved, the first and last contact, and whether it was blocked. Isolate those where it was not.',
    fields: ['timestamp', 'host', 'user', 'action', 'asset_owner'],
  };
}

function suppression(group: Sighting[]): PivotDraft {
  return {
    ...groundsOf(group),
    type: 'suppression_check',
    question: `Is ${valuesOf(group)} the only reason for the alert?`,
    intent:
      'Check that the process, user and volume are ordinary for this value. If so, suppress on the value and that process together.',
    fields: ['alert_name', 'host', 'process_name', 'user', 'bytes_out'],
    caveats: ['Intruders also use legitimate services, and an internal address can belong to a compromised host.'],
  };
}

function expansion(group: Sighting[]): PivotDraft {
  return {
    ...groundsOf(group),
    type: 'ioc_expansion',
    question: `How rare is ${valuesOf(group)} here, and what appeared with it?`,
    intent:
      'Count the hosts that have met it and find the first. Collect the other new domains, addresses and files on those hosts within an hour, and assess them.',
    fields: ['timestamp', 'host', 'dns_query', 'destination_ip', 'file_hash'],
  };
}

function valuesOf(group: readonly Sighting[]): string {
  return namesOf(group.map(({ dossier }) => dossier.subject));
}

type Grounds = Pick<PivotDraft, 'why' | 'confidence' | 'days' | 'related' | 'evidenceIds' | 'caveats'>;

function groundsOf(group: readonly Sighting[]): Grounds {
  const isShared = group.some(({ dossier }) => dossier.reputation.shared);
  return {
    why: group.slice(0, 2).map(describeSighting).join(' '),
    confidence: Math.max(...group.map(confidenceIn)),
    days: DAYS,
    related: group.map(({ dossier }) => dossier.subject),
    evidenceIds: group.flatMap(evidenceOf),
    caveats: isShared ? ['It is on infrastructure that others share, so some hits will be unrelated.'] : [],
  };
}

export function describeSighting({ dossier, disposition, ground, basis, attributions, tie }: Sighting): string {
  const name = namesOf([dossier.subject]);
  const lists = listed(
    dossier.reputation.warnings.map(({ list }) => list.name),
    2,
  );
  if (ground === 'allowlisted') return `${name} is on this installation's allowlist.`;
  if (ground === 'local_address') return `${name} is a private or local address.`;
  if (disposition === 'benign') return `${name} is known to be benign${lists && ` (${lists})`}.`;
  if (basis.length === 0) return `No source lists ${name}, which does not make it safe.`;
  const sources = listed([...new Set(basis.map(({ part }) => part.source.name))]);
  const threats = listed([...new Set(attributions.map(({ entity, stated }) => entity?.name ?? stated))]);
  const what = tie ? `the related ${namesOf(basis.slice(0, 1).map(({ indicator }) => indicator))}` : 'it';
  return `${name} is ${disposition} (${ground.replaceAll('_', ' ')}): ${sources} listed ${what}${threats && ` for ${threats}`}.`;
}

function confidenceIn({ disposition, basis: [best], dossier }: Sighting): number {
  if (disposition === 'benign') return dossier.reputation.benign === 'popular' ? 0.75 : 0.9;
  return best ? toScore(weightOf(best, dossier.evaluation)) : UNLISTED_CONFIDENCE;
}

function evidenceOf({ basis, dossier: { reputation } }: Sighting): string[] {
  return [
    ...(reputation.allowed ? [allowlistEvidenceId(reputation.allowed)] : []),
    ...basis.slice(0, 3).map(listingEvidenceId),
    ...reputation.warnings.slice(0, 2).map(warningEvidenceId),
  ];
}
