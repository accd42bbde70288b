import { Injectable } from '@nestjs/common';
import { abridge } from '../../domain/index.js';
import { type CveFacts, Cves, edgesTo, graphOf, type Inquiry, signalsOfCve } from '../../knowledge/index.js';
import type { AssessmentTask, Assessor } from '../assessor.js';
import type { Verdict } from '../verdict.js';
import { type Exploitation, exploitationOf } from './exploitation.js';

export const CVE_NEEDS = ['kev', 'epss', 'cve|nvd'];

/** Judges a CVE by how far it is exploited. Whether it applies is for an environment assessment to say. */
@Injectable()
export class CveAssessor implements Assessor {
  readonly subjectTypes = ['cve'] as const;

  constructor(private readonly cves: Cves) {}

  async assess({ subject, period, listLimit }: AssessmentTask, inquiry: Inquiry): Promise<Verdict> {
    const facts = await this.cves.facts(subject, inquiry);
    const entity = graphOf(inquiry).entity(subject.id);
    const exploitation = exploitationOf(facts, entity, inquiry.day, period);
    const { support, components, threats } = exploitation;
    const isUnheardOf = facts.isEmpty && threats.length === 0;
    const isActionable = !facts.rejected && !isUnheardOf;
    const techniques = entity ? edgesTo(entity, 'exploits').filter(({ from }) => from.type === 'technique') : [];
    const lists = {
      affected_products: facts.productNames,
      exploited_by: threats.map(({ name }) => name),
      techniques: techniques.map(({ from }) => from.externalIds[0] ?? from.name),
    };
    return {
      components,
      urgency: facts.rejected ? 'none' : isUnheardOf ? 'monitor' : undefined,
      confidence: exploitation.confidence,
      actionType: isActionable ? 'validate_exposure' : 'monitor',
      signals: { ...signalsOfCve(facts), applicability: 'unknown' },
      rationaleCodes: rationaleOf(facts, exploitation),
      actions: actionsOn(facts, isUnheardOf),
      caveats: caveatsOn(facts, exploitation),
      evidence: exploitation.evidence,
      metadata: {
        evidence_support: support,
        conditional_on: isActionable ? ['the environment runs an affected product and version'] : [],
        title: facts.title,
        description: abridge(facts.summary, 600),
        published_at: facts.publishedAt ?? null,
        ...Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.slice(0, listLimit)])),
      },
      truncated: Object.values(lists).some(({ length }) => length > listLimit),
      needs: CVE_NEEDS,
      debug: { record_count: facts.records.length, listing_count: facts.listings.length },
    };
  }
}

export function rationaleOf(facts: CveFacts, { support, components }: Exploitation): string[] {
  if (facts.rejected) return ['cve_rejected'];
  if (facts.isEmpty && components.length === 0) return ['nothing_known'];
  const isSeen = support === 'known_exploited' || support === 'reported_exploitation';
  return [...components.map(({ name }) => name), ...(isSeen ? [] : ['no_known_exploitation'])];
}

export function caveatsOn(facts: CveFacts, { support }: Exploitation): string[] {
  if (facts.rejected)
    return [`${facts.name} was rejected, so it names no vulnerability. ${abridge(facts.summary, 300)}`.trim()];
  const caveats =
    facts.records.length > 0
      ? []
      : [`No CVE or NVD record of ${facts.name} is held, so its affected versions are not known.`];
  if (support !== 'known_exploited' && support !== 'reported_exploitation')
    caveats.push('No source reports exploitation, which is no proof that there is none.');
  return caveats;
}

function actionsOn({ name, kev, productNames, rejected }: CveFacts, isUnheardOf: boolean): string[] {
  if (rejected) return [`No action is called for on ${name}.`];
  if (isUnheardOf) return [`No source holds ${name}, which may be new. Check the id, and see the vendor's advisory.`];
  const products = productNames.slice(0, 3).join(', ') + (productNames.length > 3 ? ' or another listed product' : '');
  return [
    `Check whether you run an affected version of ${products || `the product that ${name} concerns`}: an environment assessment decides this from your inventory.`,
    ...(kev?.required_action
      ? [`If you do, CISA requires${kev.due_date ? ` by ${kev.due_date}` : ''}: ${abridge(kev.required_action, 400)}`]
      : ["If you do, apply the vendor's fix."]),
    ...(kev ? ['Look for signs of compromise on systems that were exposed before they were fixed.'] : []),
  ];
}
