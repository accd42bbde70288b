import { compareText, distinctBy, type EntityType, isThreatOrCve, memoised } from '../domain/index.js';
import {
  type Edge,
  edgesFrom,
  edgesTo,
  type Entity,
  evidenceIdsOf,
  GRAPH,
  type Graph,
  placeOf,
  RULE_BOOK,
  type RuleBook,
  type View,
} from '../knowledge/index.js';
import { type Analytic, analyticsOf } from './detections.js';
import { RULE_WORDS, type RuleWords, wordsIn } from './rule-words.js';
import { type FittedRules, TechniqueRules } from './technique-rules.js';
import { TECHNIQUE } from './weights.js';

/** A reason to hunt for one technique. */
export interface Procedure {
  readonly technique: Entity;
  /** In a source's words where it has any. */
  readonly account: string;
  readonly evidenceIds: readonly string[];
  /** 0..1: how well the account is supported. */
  readonly support: number;
  /** 0..1: its worth as a hunt, before the detections at hand are counted. */
  readonly worth: number;
  readonly rules: () => FittedRules;
}

/** What there is to hunt for in one snapshot. Each piece is worked out when first asked for, and then kept. */
export class Playbook {
  readonly analyticsOf = memoised((technique: Entity): readonly Analytic[] => analyticsOf(technique, this.graph));
  private readonly kept = new Map<string, unknown>();

  constructor(
    readonly graph: Graph,
    readonly book: RuleBook,
    readonly words: RuleWords,
  ) {}

  /** Keys must come from the snapshot and never from a request, so that what is kept stays bounded. */
  once<Value>(key: string, make: () => Value): Value {
    if (!this.kept.has(key)) this.kept.set(key, make());
    return this.kept.get(key) as Value;
  }

  /** Those of one type that use a tool, or a technique in any of its forms. */
  usersOf(used: Entity, type: EntityType): readonly Entity[] {
    return this.once(`users ${type} ${used.id}`, () => {
      const uses = familyOf(used).flatMap((member) => edgesTo(member, 'uses'));
      return [...new Set(uses.flatMap(({ from }) => (from.type === type ? [from] : [])))];
    });
  }

  /** 1 where one alone of its type uses the thing, falling to 0 where all do. */
  distinctiveness(used: Entity, type: EntityType): number {
    const among = type === 'malware' ? type : 'actor';
    const all = this.once(`count ${among}`, () => {
      return this.graph.ofType(among).filter((entity) => usesOf(entity, 'technique').length > 0).length;
    });
    return Math.max(0, 1 - Math.log(Math.max(1, this.usersOf(used, among).length)) / Math.log(all + 2));
  }

  /** A threat's edges to what it uses or exploits, one for each. What an actor's campaigns did, the actor did. */
  arsenalOf(threat: Entity, type: 'technique' | 'malware' | 'cve'): readonly Edge[] {
    return this.once(`arsenal ${type} ${threat.id}`, () => {
      const edges = [threat, ...campaignsOf(threat)].flatMap((entity) =>
        type === 'cve' ? edgesFrom(entity, 'exploits') : usesOf(entity, type),
      );
      return distinctBy(edges, ({ to }) => to);
    });
  }

  /** The techniques of a threat or a CVE, most worth hunting first. */
  proceduresOf(subject: Entity): readonly Procedure[] {
    return this.once(`procedures ${subject.id}`, () => {
      const arsenal = [...this.arsenalOf(subject, 'malware'), ...this.arsenalOf(subject, 'cve')];
      const own = new Set([subject, ...campaignsOf(subject)].map(({ id }) => id));
      const tools = new Set(arsenal.map(({ to }) => to.id));
      const edges = subject.type === 'cve' ? exploitationOf(subject) : this.arsenalOf(subject, 'technique');
      return edges
        .map((edge): Procedure => {
          const described = edge.links.find(({ body }) => body.description)?.body.description;
          const distinct = subject.type === 'cve' ? 1 : this.distinctiveness(edge.to, subject.type);
          const account = described ?? `${edge.from.name} is tied to ${placeOf(edge.to).label}.`;
          return {
            technique: edge.to,
            account,
            evidenceIds: evidenceIdsOf(edge),
            support: edge.support,
            worth:
              stageWorth(edge.to) *
              (1 - TECHNIQUE.distinctiveness * (1 - distinct)) *
              Math.min(1, edge.support / TECHNIQUE.fullSupport) *
              (edge.from === subject ? 1 : TECHNIQUE.throughCampaign),
            rules: lazily(() =>
              this.rulesOf(edge.to).fit(wordsIn(described ?? edge.to.name), {
                own,
                tools,
                platforms: subject.platforms,
              }),
            ),
          };
        })
        .sort(byWorth);
    });
  }

  /** A technique as such, with no threat in mind. */
  plainProcedure(technique: Entity): Procedure {
    return this.once(`plain ${technique.id}`, () => ({
      technique,
      account: /^.*?\.(?=\s|$)/s.exec(technique.description ?? '')?.[0] ?? '',
      evidenceIds: technique.entries.map(({ evidenceId }) => evidenceId),
      support: 0.7,
      worth: stageWorth(technique),
      rules: lazily(() => this.rulesOf(technique).fit(wordsIn(technique.name))),
    }));
  }

  rulesOf(technique: Entity): TechniqueRules {
    return this.once(
      `rules ${technique.id}`,
      () => new TechniqueRules(technique, familyOf(technique), this.book, this.words),
    );
  }
}

export const PLAYBOOK: View<Playbook> = {
  name: 'playbook',
  tables: [],
  uses: [GRAPH, RULE_BOOK, RULE_WORDS],
  build: ({ knowledge }) =>
    Promise.resolve(new Playbook(knowledge.view(GRAPH), knowledge.view(RULE_BOOK), knowledge.view(RULE_WORDS))),
};

export function campaignsOf(actor: Entity): Entity[] {
  return edgesTo(actor, 'attributed_to').flatMap(({ from }) => (from.type === 'campaign' ? [from] : []));
}

export function byWorth(a: Procedure, b: Procedure): number {
  return b.worth - a.worth || compareText(a.technique.id, b.technique.id);
}

/** The threats that exploit a CVE. */
export function exploitersOf(cve: Entity): Edge[] {
  return edgesTo(cve, 'exploits').filter(({ from }) => isThreatOrCve(from.type));
}

/** The techniques by which a CVE is exploited or that it allows, each as an edge from the CVE. */
function exploitationOf(cve: Entity): Edge[] {
  const inward = cve.incoming.map((edge) => ({ ...edge, from: cve, to: edge.from }));
  return [...inward, ...cve.outgoing].filter(({ active, to }) => active && to.active && to.type === 'technique');
}

export function lazily<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

function familyOf(technique: Entity): Entity[] {
  return [technique, ...edgesTo(technique, 'subtechnique_of').map(({ from }) => from)];
}

function usesOf(entity: Entity, type: EntityType): Edge[] {
  return edgesFrom(entity, 'uses').filter(({ to }) => to.type === type);
}

function stageWorth(technique: Entity): number {
  const worths = placeOf(technique).tactics.map(({ shortname }) => TECHNIQUE.stage.get(shortname) ?? 1);
  return worths.length > 0 ? Math.max(...worths) : 1;
}
