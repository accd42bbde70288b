import { abridge, counted, dateOf, type Identity, listed, namesOf } from '../../domain/index.js';
import {
  type Edge,
  edgesFrom,
  edgesTo,
  type Entity,
  evidenceIdsOf,
  type Family,
  indicatorIndexOf,
  type IndicatorMembers,
  logSourceName,
  type Rule,
  ruleWorth,
} from '../../knowledge/index.js';
import { analyticsByNumber, type Hunt, type Lead, type PivotDraft, usableRules } from '../hunt.js';
import { hearsayOn, reportedProcedures } from '../hearsay.js';
import { campaignsOf } from '../playbook.js';
import { PIVOT_SCORES, TECHNIQUE, TIES } from '../weights.js';
import { techniqueLeads, type TechniqueTie } from './technique-pivots.js';

const MOST_TOOLS = 3;
const MOST_STAND_INS = 3;
const FEW_PROCEDURES = 5;
const FRESH_DAYS = 90;
const INDICATORS_NAMED = 5;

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
        hunt.platforms.run(to) && playbook.book.rulesFor(to.id).some(({ card }) => hunt.platforms.log(card)),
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

/** The listed indicators of a family, which may be a name that no entity holds. */
export function indicatorLeads(key: string, members: IndicatorMembers, hunt: Hunt): Lead[] {
  const { day } = hunt.inquiry;
  const family = indicatorIndexOf(hunt.inquiry).families.get(key);
  if (!family || family.activity.total === 0) return [];
  const fresh = family.activity.countBetween(day - FRESH_DAYS, day);
  return [
    {
      key: `indicators ${key}`,
      kind: 'indicators',
      score: fresh > 0 ? PIVOT_SCORES.indicators.fresh : PIVOT_SCORES.indicators.old,
      draft: () => indicatorDraft(family, fresh, members, hunt),
    },
  ];
}

async function indicatorDraft(
  { key, entity, stated, activity }: Family,
  fresh: number,
  members: IndicatorMembers,
  hunt: Hunt,
): Promise<PivotDraft> {
  const name = entity?.name ?? stated;
  const best = (await members.ofFamily(key, { limit: INDICATORS_NAMED }, hunt.inquiry)).slice(0, INDICATORS_NAMED);
  const latest = activity.latestDay === undefined ? '' : ` The newest is of ${dateOf(activity.latestDay)}.`;
  const rest = entity ? ` Get the rest from /v2/relationships with relationship_types ["ioc"].` : '';
  return {
    type: 'ioc_expansion',
    question: `Has any host met an indicator listed for ${name}?`,
    intent: `Sweep DNS, proxy, firewall and file events for the related indicators.${rest}`,
    why: `${name} has ${counted(activity.total, 'listing')} in ${listed(activity.sources)}, ${fresh} from the last ${FRESH_DAYS} days.${latest}`,
    confidence: best[0]?.score ?? 0,
    days: fresh > 0 ? FRESH_DAYS : 365,
    related: [...(entity ? [entity] : []), ...best.map(({ listing }) => listing.indicator)],
    evidenceIds:
      best.length > 0
        ? best.flatMap(({ evidenceIds }) => evidenceIds[0] ?? [])
        : activity.samples.map(({ evidenceId }) => evidenceId),
    fields: ['timestamp', 'host', 'destination_ip', 'dns_query', 'url', 'file_hash'],
    caveats: fresh > 0 ? [] : ['None is recent. An old address or domain may have changed hands.'],
    analytics: analyticsByNumber('T1071', hunt),
  };
}
