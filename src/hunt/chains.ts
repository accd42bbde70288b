import { abridge, compareText, isThreatOrCve, memoised, saturate, toScore } from '../domain/index.js';
import { type Entity, placeOf, type Tactic } from '../knowledge/index.js';
import type { Suspect } from './find-leads.js';
import type { AttackChain } from './hunt.dto.js';
import type { Hunt } from './hunt.js';
import type { Observations } from './observations.js';
import { proceduresNaming } from './pivots/exposure-pivots.js';
import { campaignsOf, exploitersOf, type Playbook, type Procedure } from './playbook.js';
import { CHAIN } from './weights.js';

interface Step {
  readonly tactic: Tactic;
  readonly procedure: Procedure;
}

interface ChainRequest {
  readonly observed: ReadonlySet<Entity>;
  /** The techniques that take their stage before any other. */
  readonly favoured: ReadonlySet<Entity>;
  /** The share of its confidence that the chain keeps. */
  readonly share: number;
}

const MOST_LOOKALIKES = 2;
const LONGEST_REASON = 160;
/** Nothing of these stages reaches the defender's logs. */
const UNSEEN_STAGES = ['reconnaissance', 'resource-development'];

/** The subject's own chains, else those of the threats behind it, else those of threats that work alike. */
export function likelyChains(
  subject: Entity | undefined,
  { techniques, described }: Observations,
  suspects: readonly Suspect[],
  limit: number,
  hunt: Hunt,
): { chains: AttackChain[]; areLookalikes: boolean } {
  const observed = new Set([...techniques, ...described]);
  const asked = [...(subject?.type === 'technique' ? [subject] : []), ...observed];
  const chains = new Map<Entity, AttackChain>();
  const add = (threats: readonly Entity[], share: number): void => {
    for (const threat of threats) {
      if (chains.size >= limit || chains.has(threat)) continue;
      const entry = subject?.type === 'cve' ? proceduresNaming(subject, threat, hunt) : [];
      const favoured = new Set([...asked, ...entry.map(({ technique }) => technique)]);
      const chain = chainOf(threat, { observed, favoured, share }, hunt);
      if (chain) chains.set(threat, chain);
    }
  };
  if (subject && isThreatOrCve(subject.type)) add(chainOwnersOf(subject, hunt.playbook), 1);
  if (subject?.type === 'cve')
    add(
      exploitersOf(subject).map(({ from }) => from),
      CHAIN.attributed,
    );
  add(
    suspects.flatMap(({ entity }) => entity ?? []),
    CHAIN.attributed,
  );
  const hasOwn = chains.size > 0;
  if (!hasOwn && limit > 0) add(bestKnownFor(asked, hunt.playbook).slice(0, MOST_LOOKALIKES), CHAIN.lookalike);
  return { chains: [...chains.values()], areLookalikes: !hasOwn && chains.size > 0 };
}

/** The threats whose chains are worth showing for a subject: itself, then its latest campaigns. */
function chainOwnersOf(subject: Entity, playbook: Playbook): readonly Entity[] {
  return playbook.once(`chain owners ${subject.id}`, () => {
    const lastSeen = ({ entries }: Entity): string => entries[0]?.body.lastSeen ?? '';
    return [subject, ...campaignsOf(subject).sort((a, b) => compareText(lastSeen(b), lastSeen(a)))];
  });
}

/** The actors and campaigns that are best known for some techniques. A short repertoire that has them says more. */
function bestKnownFor(techniques: readonly Entity[], playbook: Playbook): Entity[] {
  const scores = new Map<Entity, number>();
  for (const technique of techniques) {
    const weight = 1 + playbook.distinctiveness(technique, 'actor');
    for (const user of [...playbook.usersOf(technique, 'actor'), ...playbook.usersOf(technique, 'campaign')]) {
      scores.set(user, (scores.get(user) ?? 0) + weight);
    }
  }
  const distance = (user: Entity): number => Math.abs(playbook.arsenalOf(user, 'technique').length - CHAIN.tellingSize);
  const best = Math.max(...scores.values());
  return [...scores]
    .flatMap(([user, score]) => (score === best ? [{ user, distance: distance(user) }] : []))
    .sort((a, b) => a.distance - b.distance || compareText(a.user.id, b.user.id))
    .map(({ user }) => user);
}

/** One technique for each stage that the threat is known to go through. */
function chainOf(
  threat: Entity,
  { observed, favoured, share }: ChainRequest,
  { playbook, platforms }: Hunt,
): AttackChain | undefined {
  const all = playbook.proceduresOf(threat);
  const usable = platforms.isAny ? all : all.filter(({ technique }) => platforms.canRun(technique));
  const seen = usable.filter(({ technique }) => favoured.has(technique));
  const isPlain = usable === all && seen.length === 0;
  const steps = isPlain ? playbook.once(`steps ${threat.id}`, () => stepsOf(all)) : stepsOf([...seen, ...usable]);
  if (steps.length < 2) return undefined;
  const support = steps.reduce((sum, { procedure }) => sum + procedure.support, 0) / steps.length;
  return {
    chain_id: `chain--${threat.id}`,
    confidence: toScore(share * support * saturate(steps.length, CHAIN.stepsHalfAt)),
    evidence_refs: steps.flatMap(({ procedure }) => procedure.evidenceIds[0] ?? []),
    steps: steps.map(({ tactic, procedure }) => ({
      tactic: tactic.name,
      technique: placeOf(procedure.technique).number || procedure.technique.name,
      technique_name: procedure.technique.name,
      reason: `${observed.has(procedure.technique) ? 'Observed. ' : ''}${reasonOf(procedure)}`,
    })),
  };
}

const reasonOf = memoised(({ account }: Procedure): string => abridge(account, LONGEST_REASON));

/** Each matrix orders its own tactics, so a chain keeps to the one that holds most of the techniques. */
function stepsOf(procedures: readonly Procedure[]): Step[] {
  const sizes = new Map<string, number>();
  for (const { technique } of procedures) {
    const { matrix } = placeOf(technique);
    sizes.set(matrix, (sizes.get(matrix) ?? 0) + 1);
  }
  const [largest] = [...sizes].sort(([a, sizeA], [b, sizeB]) => sizeB - sizeA || compareText(a, b))[0] ?? [];
  const steps = new Map<string, Step>();
  for (const procedure of new Set(procedures)) {
    const { matrix, tactics } = placeOf(procedure.technique);
    const tactic = tactics.find(({ shortname }) => !steps.has(shortname) && !UNSEEN_STAGES.includes(shortname));
    if (tactic && matrix === largest) steps.set(tactic.shortname, { tactic, procedure });
  }
  return [...steps.values()].sort((a, b) => a.tactic.position - b.tactic.position);
}
