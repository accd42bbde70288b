import { type Identity, listed } from '../domain/index.js';
import { placeOf } from '../knowledge/index.js';
import type { NextDecision } from './hunt.dto.js';
import { isHarmless, type Observations, showsBehaviour } from './observations.js';
import type { Exposure } from './exposures.js';
import { describeSighting } from './pivots/sighting-pivots.js';

interface Findings {
  readonly subject: Identity | undefined;
  readonly isAmbiguous: boolean;
  readonly observations: Observations;
  /** Of the subject, where it is a CVE. */
  readonly exposure: (Exposure & { readonly isExploited: boolean }) | undefined;
  /** Some pivot comes from the sources, rather than from general practice. */
  readonly hasLeads: boolean;
  /** The subject's techniques are all for platforms that the caller doesn't run. */
  readonly isForOtherPlatforms: boolean;
}

const STAGES_OF_AN_INTRUSION = 3;

export function decideNext(findings: Findings): NextDecision {
  const { subject, observations, exposure } = findings;
  const { sightings, techniques } = observations;
  const [worst] = sightings;
  const decide = (recommendation: NextDecision['recommendation'], reason: string): NextDecision => ({
    recommendation,
    reason,
  });

  if (worst?.disposition === 'malicious') return decide('escalate', describeSighting(worst));
  if (exposure?.status === 'affected' && exposure.isExploited) {
    return decide('escalate', `${subject?.name} is exploited and affects ${listed(exposure.products)}.`);
  }
  const stages = [...new Set(techniques.flatMap((technique) => placeOf(technique).tactics.at(-1)?.name ?? []))];
  if (stages.length >= STAGES_OF_AN_INTRUSION) {
    return decide('escalate', `The techniques observed span ${listed(stages, 5)}, as an intrusion would.`);
  }
  if (worst?.disposition === 'suspicious') return decide('continue', describeSighting(worst));

  const isAboutValues = !subject || sightings.some(({ dossier }) => dossier.subject.id === subject.id);
  const hasBehaviour = showsBehaviour(observations);
  if (worst && isAboutValues && !hasBehaviour) {
    return isHarmless(observations)
      ? decide('suppress', `${describeSighting(worst)} Nothing else observed is a sign of attack.`)
      : decide('collect_context', `${describeSighting(worst)} Find the process and the hosts behind it.`);
  }
  if (findings.isAmbiguous)
    return decide('collect_context', 'The name is ambiguous. Send one of the candidates as the subject.');
  if (!worst && !hasBehaviour) {
    if (exposure?.isRuledOut) {
      return decide('stop', `Nothing in your complete inventory is affected by ${subject?.name}.`);
    }
    if (findings.isForOtherPlatforms) {
      return decide('stop', `No technique known for ${subject?.name} applies to your platforms.`);
    }
  }
  return findings.hasLeads
    ? decide('continue', 'Work through the pivots in order, and escalate on a hit that has no ordinary explanation.')
    : decide('collect_context', 'The sources hold too little on this. Gather indicators or techniques, and ask again.');
}
