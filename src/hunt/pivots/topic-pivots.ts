import { compareText, counted, type EntityType, namesOf, saturate } from '../../domain/index.js';
import { edgesFrom, edgesTo, type Entity, placeOf, type Predicate } from '../../knowledge/index.js';
import type { Hunt, Lead } from '../hunt.js';
import { byWorth, type Playbook, type Procedure } from '../playbook.js';
import { TIES } from '../weights.js';
import { techniqueLeads } from './technique-pivots.js';

const PREVALENCE_HALF_AT = 4;
const MOST_COMPANIONS = 12;
const LEAST_SHARED_USERS = 2;

/** A technique's sub-techniques, and what those who use it also do. */
export function neighbourLeads(technique: Entity, hunt: Hunt): Lead[] {
  const { playbook } = hunt;
  const narrower = playbook.once(`narrower ${technique.id}`, () =>
    byPrevalence(sources(technique, 'subtechnique_of'), playbook),
  );
  const preface = `It is one form of ${technique.name}.`;
  return [
    ...techniqueLeads(narrower, { strength: TIES.narrower, preface }, hunt),
    ...techniqueLeads(companionsOf(technique, playbook), { strength: TIES.accompanying }, hunt),
  ];
}

function companionsOf(technique: Entity, playbook: Playbook): readonly Procedure[] {
  return playbook.once(`companions ${technique.id}`, () => {
    const actors = playbook.usersOf(technique, 'actor');
    const users = actors.length >= LEAST_SHARED_USERS ? actors : playbook.usersOf(technique, 'malware');
    const family = placeOf(technique).number.split('.')[0] ?? '';
    return sharedBy(
      users,
      playbook,
      (sharers) =>
        `${sharers.length} of the ${users.length} known users of ${technique.name} also use it: ${namesOf(sharers)}.`,
    )
      .filter((procedure) => !placeOf(procedure.technique).number.startsWith(family))
      .slice(0, MOST_COMPANIONS);
  });
}

/** The techniques that some threats share, favouring those that they use more than others do. */
function sharedBy(threats: readonly Entity[], playbook: Playbook, account: (sharers: Entity[]) => string): Procedure[] {
  const uses = new Map<Entity, { sharers: Entity[]; evidenceIds: string[] }>();
  for (const threat of threats) {
    for (const { to, links } of playbook.arsenalOf(threat, 'technique')) {
      const use = uses.get(to) ?? { sharers: [], evidenceIds: [] };
      use.sharers.push(threat);
      use.evidenceIds.push(links[0]?.evidenceId ?? '');
      uses.set(to, use);
    }
  }
  const type = threats[0]?.type ?? 'actor';
  const shared = [...uses]
    .filter(([, { sharers }]) => sharers.length >= Math.min(LEAST_SHARED_USERS, threats.length))
    .map(([technique, { sharers, evidenceIds }]) => {
      const plain = playbook.plainProcedure(technique);
      const all = Math.max(sharers.length, playbook.usersOf(technique, type).length);
      const worth = plain.worth * Math.sqrt((sharers.length / threats.length) * (sharers.length / all));
      return { plain, worth, sharers, evidenceIds };
    })
    .sort((a, b) => b.worth - a.worth || compareText(a.plain.technique.id, b.plain.technique.id))
    .slice(0, 8 * MOST_COMPANIONS);
  const best = shared[0]?.worth ?? 1;
  return shared.map(({ plain, worth, sharers, evidenceIds }) => ({
    ...plain,
    worth: worth / best,
    account: account(sharers),
    evidenceIds: evidenceIds.slice(0, MOST_COMPANIONS),
  }));
}

/** For a sector or a country, the techniques of those who target it. For the rest, those that it leads to. */
export function topicLeads(topic: Entity, hunt: Hunt): Lead[] {
  const { playbook } = hunt;
  const isTarget = topic.type === 'sector' || topic.type === 'country';
  const procedures = playbook.once(`topic ${topic.id}`, () => {
    if (!isTarget) return byPrevalence(techniquesOf(topic), playbook);
    const actors = sources(topic, 'targets').filter((actor) => playbook.arsenalOf(actor, 'technique').length > 0);
    return sharedBy(
      actors,
      playbook,
      (sharers) => `Of those that target ${topic.name}, it is used by ${namesOf(sharers)}.`,
    );
  });
  const verb = VERBS[topic.type];
  return techniqueLeads(procedures, { strength: TIES.narrower, preface: verb && `${topic.name} ${verb}.` }, hunt);
}

const VERBS: Partial<Record<EntityType, string>> = {
  tactic: 'includes it',
  mitigation: 'mitigates it',
  detection_strategy: 'detects it',
  analytic: 'detects it',
  data_component: 'can reveal it',
  data_source: 'can reveal it',
};

/** The link by which each type is reached from the one nearer to a technique. */
const TOWARDS_TECHNIQUE: Partial<Record<EntityType, Predicate>> = {
  tactic: 'in_tactic',
  analytic: 'has_analytic',
  data_component: 'requires_data',
  data_source: 'provided_by',
};

function techniquesOf(entity: Entity): Entity[] {
  if (entity.type === 'technique') return [entity];
  const predicate = TOWARDS_TECHNIQUE[entity.type];
  if (predicate) return [...new Set(sources(entity, predicate).flatMap(techniquesOf))];
  return [...edgesFrom(entity, 'mitigates'), ...edgesFrom(entity, 'detects')].map(({ to }) => to);
}

function sources(entity: Entity, predicate: Predicate): Entity[] {
  return edgesTo(entity, predicate).map(({ from }) => from);
}

function byPrevalence(techniques: readonly Entity[], playbook: Playbook): Procedure[] {
  return techniques
    .map((technique): Procedure => {
      const plain = playbook.plainProcedure(technique);
      const { length } = playbook.usersOf(technique, 'actor');
      return {
        ...plain,
        worth: plain.worth * saturate(length + 1, PREVALENCE_HALF_AT),
        account: length > 0 ? `${plain.account} Reported for ${counted(length, 'actor')}.` : plain.account,
      };
    })
    .sort(byWorth);
}
