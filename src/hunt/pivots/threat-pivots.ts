import { abridge, counted, type Identity, listed, namesOf } from '../../domain/index.js';
import {
  type Edge,
  edgesFrom,
  edgesTo,
  type Entity,
  evidenceIdsOf,
  logSourceName,
  type Rule,
  ruleWorth,
} from '../../knowledge/index.js';
import { type Hunt, type Lead, type PivotDraft, usableRules } from '../hunt.js';
import { hearsayOn, reportedProcedures } from '../hearsay.js';
import { campaignsOf } from '../playbook.js';
import { PIVOT_SCORES, TECHNIQUE, TIES } from '../weights.js';
import { techniqueLeads, type TechniqueTie } from './technique-pivots.js';

const MOST_TOOLS = 3;
const MOST_STAND_INS = 3;
const FEW_PROCEDURES = 5;

/** Every host runs these, so that one ran says nothing. The techniques that abuse them are hunted instead. */
const BUILT_IN =
  /^(?:cmd|net|reg|at|ftp|ping|arp|route|attrib|netsh|netstat|nbtstat|ipconfig|ifconfig|tasklist|systeminfo|schtasks|certutil|bitsadmin|wevtutil|nltest|dsquery|esentutl|forfiles|expand|cipher\.exe)$/i;

export function isBuiltIn({ name }: Identity): boolean {
  return BUILT_IN.test(name);
}

/** How to hunt for an actor, a campaign or a malware family. */
export function threatLeads(threat: Entity, tie: TechniqueTie, hunt: Hunt): Lead[] {
  const procedures = hunt.playbook.proceduresOf(threat);
  const leads = [
    ...techniqueLeads(procedures, { ...tie, threat }, hunt),
    ...ownRuleLeads(threat, tie.strength, hunt, tie.preface),
    ...toolLeads(threat, tie.strength, hunt),
  ];
  if (procedures.length >= FEW_PROCEDURES) return leads;
  const borrowed = standInsOf(threat, hunt).flatMap(({ entity, preface }) =>
    techniqueLeads(
      hunt.playbook.proceduresOf(entity),
      {
        strength: tie.strength * TIES.related,
        threat: entity,
        preface,
        caveat: `Reported for ${entity.name}, not for ${threat.name} itself.`,
      },
      hunt,
    ),
  );
  const caveat = 'Read from prose; no source links the technique to it outright.';
  const reported = techniqueLeads(
    reportedProcedures(threat, hunt),
    { ...tie, strength: tie.strength * TIES.hearsay, caveat },
    hunt,
  );
  const mentionedTools = hearsayOn(threat, hunt).filter(
    ({ entity }) => entity.type === 'malware' && !isBuiltIn(entity),
  );
  const toolRules = mentionedTools
    .slice(0, MOST_TOOLS)
    .flatMap(({ entity, account }) => ownRuleLeads(entity, TIES.hearsay, hunt, account));
  return [...leads, ...borrowed, ...reported, ...toolRules];
}

/** Where little is known of how a threat works, its tools or its operators say most. */
function standInsOf(threat: Entity, { playbook }: Hunt): { entity: Entity; preface: string }[] {
  return playbook.once(`stand-ins ${threat.id}`, () =>
    [
      ...playbook
        .arsenalOf(threat, 'malware')
        .map(({ to }) => ({ entity: to, preface: `${threat.name} uses ${to.name}.` })),
      ...edgesFrom(threat, 'attributed_to').map(({ to }) => ({
        entity: to,
        preface: `${threat.name} is attributed to ${to.name}.`,
      })),
      ...edgesTo(threat, 'uses').map(({ from }) => ({ entity: from, preface: `${from.name} uses ${threat.name}.` })),
    ]
      .filter(({ entity }) => playbook.arsenalOf(entity, 'technique').length > 0)
      .slice(0, MOST_STAND_INS),
  );
}

/** The rules written for a threat or a CVE by name. */
export function ownRuleLeads(subject: Identity, strength: number, hunt: Hunt, preface = ''): Lead[] {
  const { playbook } = hunt;
  const entity = playbook.graph.entity(subject.id);
  const named = [subject, ...(entity ? campaignsOf(entity) : [])];
  const rules = usableRules([...new Set(named.flatMap(({ id }) => playbook.book.rulesFor(id)))], hunt);
  const [best] = rules;
  if (!best) return [];
  return [
    {
      key: `rules ${subject.id}`,
      kind: 'rules',
      score: PIVOT_SCORES.ownRules * strength,
      draft: () => ({
        type: 'telemetry_search',
        question: `Does any rule written for ${subject.name} match past events?`,
        intent: `Run the rules that name ${subject.name} over retained ${logsOf(rules)} events.`,
        why: `${preface && `${abridge(preface, 300)} `}${subject.name} is named by ${counted(rules.length, 'Sigma rule')}, such as "${best.card.title}".`,
        confidence: ruleWorth(best.card) * strength,
        days: 180,
        related: [subject],
        evidenceIds: rules.map(({ evidenceId }) => evidenceId),
        caveats: ['These rules match traces of past activity, so finding nothing rules nothing out.'],
        rules,
      }),
    },
  ];
}

export function logsOf(rules: readonly Rule[]): string {
  return listed([...new Set(rules.map(({ card }) => logSourceName(card.logSource) || 'log'))]);
}

function toolLeads(threat: Entity, strength: number, hunt: Hunt): Lead[] {
  const { playbook } = hunt;
  const tools = playbook.once(`tools ${threat.id}`, () =>
    playbook
      .arsenalOf(threat, 'malware')
      .filter(({ to }) => !isBuiltIn(to) && playbook.book.rulesFor(to.id).length > 0)
      .map((edge) => ({ edge, distinct: playbook.distinctiveness(edge.to, 'actor') }))
      .sort((a, b) => b.distinct - a.distinct),
  );
  return tools
    .filter(
      ({ edge: { to } }) =>
        hunt.platforms.canRun(to) && playbook.book.rulesFor(to.id).some(({ card }) => hunt.platforms.haveLogsFor(card)),
    )
    .slice(0, MOST_TOOLS)
    .map(({ edge, distinct }) => ({
      key: `rules ${edge.to.id}`,
      kind: 'tool',
      score: strength * PIVOT_SCORES.tool * (1 - TECHNIQUE.distinctiveness * (1 - distinct)),
      draft: () => toolDraft(threat, edge, strength, hunt),
    }));
}

function toolDraft(threat: Entity, edge: Edge, strength: number, hunt: Hunt): PivotDraft {
  const tool = edge.to;
  const rules = usableRules(hunt.playbook.book.rulesFor(tool.id), hunt);
  const others = hunt.playbook.usersOf(tool, 'actor').filter((actor) => actor !== threat);
  return {
    type: 'process_pivot',
    question: `Has ${tool.name}, which ${threat.name} uses, run on any host?`,
    intent: `Run the rules for ${tool.name} over ${logsOf(rules)} events, then follow each hit to its parent process and user.`,
    why: `${edge.from.name} uses ${tool.name}. ${others.length === 0 ? 'No other actor is known to.' : `Also known to use it: ${namesOf(others)}.`}`,
    confidence: edge.support * strength,
    days: 90,
    related: [tool, threat],
    evidenceIds: evidenceIdsOf(edge),
    rules,
  };
}
