import { compareText, type Identity, listed, namesOf } from '../../domain/index.js';
import { type Entity, evidenceIdsOf, kevListingOf } from '../../knowledge/index.js';
import { analyticsByNumber, type Hunt, type Lead, usableRules } from '../hunt.js';
import { exploitersOf, type Procedure } from '../playbook.js';
import { PIVOT_SCORES, TIES } from '../weights.js';
import { techniqueLeads } from './technique-pivots.js';
import { ownRuleLeads, threatLeads } from './threat-pivots.js';
import type { Exposure, Exposures } from '../exposures.js';
import { hearsayOn } from '../hearsay.js';

const MOST_EXPLOITERS = 2;
const MOST_CVES = 5;

const FINDINGS: Record<Exposure['status'], string> = {
  affected: 'Affected in your inventory',
  unknown: 'Perhaps affected in your inventory',
  unaffected: 'Not affected in your inventory',
};

export function cveLeads(cve: Identity, exposures: Exposures, hunt: Hunt): Lead[] {
  const entity = hunt.playbook.graph.entity(cve.id);
  const exposure = exposures.get(cve.id);
  const edges = entity ? exploitersOf(entity) : [];
  const exploiters = edges.map(({ from }) => from);
  const kev = kevListingOf(entity);
  const why = [
    kev ? `CISA has listed ${cve.name} as exploited since ${kev.listing.date_added}.` : undefined,
    exploiters.length > 0 ? `Exploitation is reported by ${namesOf(exploiters)}.` : undefined,
    !kev && exploiters.length === 0 ? `No source held here says that ${cve.name} is exploited.` : undefined,
  ];
  const evidenceIds = [...(kev ? [kev.entry.evidenceId] : []), ...edges.flatMap(evidenceIdsOf)];
  const isExploited = evidenceIds.length > 0;
  const status = exposure?.status === 'unknown' ? undefined : exposure?.status;
  return [
    exposureLead({
      cves: [cve],
      exposure,
      why: why.filter(Boolean).join(' '),
      evidenceIds,
      confidence: kev ? 0.95 : (edges[0]?.support ?? 0.3),
      score:
        isExploited || status === 'unaffected'
          ? PIVOT_SCORES.exposure[status ?? 'subject']
          : PIVOT_SCORES.exposure.unknown,
      hunt,
    }),
    ...ownRuleLeads(cve, TIES.own, hunt),
    ...exploiters
      .slice(0, MOST_CVES)
      .flatMap((threat) => techniqueLeads(proceduresNaming(cve, threat, hunt), { strength: TIES.own, threat }, hunt)),
    ...(entity
      ? techniqueLeads(hunt.playbook.proceduresOf(entity), { strength: TIES.narrower, threat: cve }, hunt)
      : []),
    ...exploiters
      .slice(0, MOST_EXPLOITERS)
      .flatMap((threat) =>
        threatLeads(threat, { strength: TIES.accompanying, preface: `${threat.name} exploits ${cve.name}.` }, hunt),
      ),
  ];
}

/** The procedures in which a threat exploits a CVE. They are the point, however common their techniques. */
export function proceduresNaming(cve: Identity, threat: Entity, { playbook }: Hunt): Procedure[] {
  return playbook
    .proceduresOf(threat)
    .filter(({ account }) => account.includes(cve.name))
    .map((procedure) => ({ ...procedure, worth: TIES.narrower }));
}

/** One check for the CVEs of a threat that touch the inventory, or failing those, for its newest. */
export function exploitedCveLeads(threat: Entity, exposures: Exposures, hunt: Hunt): Lead[] {
  const all = hunt.playbook.arsenalOf(threat, 'cve').toSorted((a, b) => compareText(b.to.id, a.to.id));
  const status = (['affected', 'unknown'] as const).find((wanted) =>
    all.some(({ to }) => exposures.get(to.id)?.status === wanted),
  );
  const edges = all.filter(({ to }) => exposures.get(to.id)?.status === status).slice(0, MOST_CVES);
  const [first] = edges;
  if (!first) return mentionedCveLeads(threat, exposures, hunt);
  const cves = edges.map(({ to }) => to);
  const products = [...new Set(cves.flatMap(({ id }) => exposures.get(id)?.products ?? []))];
  return [
    exposureLead({
      cves,
      exposure: status && { status, products },
      why: `${threat.name} is reported to exploit ${namesOf(status ? cves : all.map(({ to }) => to), MOST_CVES)}.`,
      evidenceIds: edges.flatMap((edge) => evidenceIdsOf(edge)[0] ?? []),
      confidence: first.support,
      score: PIVOT_SCORES.exposure[status ?? 'unlisted'],
      hunt,
    }),
  ];
}

function mentionedCveLeads(threat: Entity, exposures: Exposures, hunt: Hunt): Lead[] {
  const mentions = hearsayOn(threat, hunt)
    .filter(({ entity }) => entity.type === 'cve' && exposures.get(entity.id)?.status !== 'unaffected')
    .slice(0, MOST_CVES);
  const cves = mentions.map(({ entity }) => entity);
  if (cves.length === 0) return [];
  return [
    exposureLead({
      cves,
      exposure: undefined,
      why: `Accounts of ${threat.name} name ${namesOf(cves, MOST_CVES)}.`,
      evidenceIds: [...new Set(mentions.map(({ evidenceId }) => evidenceId))],
      confidence: 0.4,
      score: PIVOT_SCORES.exposure.unlisted,
      hunt,
    }),
  ];
}

interface ExposureCheck {
  readonly cves: readonly Identity[];
  readonly exposure: Exposure | undefined;
  readonly why: string;
  readonly evidenceIds: readonly string[];
  readonly confidence: number;
  readonly score: number;
  readonly hunt: Hunt;
}

function exposureLead({ cves, exposure, why, evidenceIds, confidence, score, hunt }: ExposureCheck): Lead {
  const { graph, book } = hunt.playbook;
  return {
    key: `exposure ${cves[0]?.id}`,
    kind: 'exposure',
    score,
    draft() {
      const listings = cves.flatMap(({ id }) => kevListingOf(graph.entity(id))?.listing ?? []);
      const named = exposure?.products ?? [...new Set(listings.map(({ vendor, product }) => `${vendor} ${product}`))];
      const products = listed(named) || 'the affected product';
      return {
        type: 'asset_exposure_check',
        question: `Is or was any instance of ${products} open to ${namesOf(cves)}?`,
        intent: `List every instance of ${products} with its version, patch date and reachability. For those that were open, review access logs and new files or accounts up to the patch.`,
        why: exposure ? `${why} ${FINDINGS[exposure.status]}: ${listed(exposure.products)}.` : why,
        confidence,
        days: 180,
        related: cves,
        evidenceIds,
        fields: ['asset', 'product', 'version', 'patched_at', 'internet_facing'],
        caveats: ['A patch does not remove an intruder who came before it.'],
        rules: usableRules([...new Set(cves.flatMap(({ id }) => book.rulesFor(id)))], hunt),
        analytics: cves.flatMap((cve) => entryAnalytics(graph.entity(cve.id), hunt)),
      };
    },
  };
}

/** Those of the technique by which a CVE is exploited, where a source says which. */
function entryAnalytics(cve: Entity | undefined, hunt: Hunt): ReturnType<typeof analyticsByNumber> {
  const numbers = cve ? hunt.playbook.proceduresOf(cve).map(({ technique }) => technique.externalIds[0]) : [];
  return analyticsByNumber(
    ['T1190', 'T1203', 'T1068', 'T1210'].find((number) => numbers.includes(number)) ?? 'T1190',
    hunt,
  );
}
