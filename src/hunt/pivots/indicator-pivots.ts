import { counted, dateOf, listed } from '../../domain/index.js';
import { type Family, indicatorIndexOf, type IndicatorMembers } from '../../knowledge/index.js';
import { analyticsByNumber, type Hunt, type Lead, type PivotDraft } from '../hunt.js';
import { PIVOT_SCORES } from '../weights.js';

const FRESH_DAYS = 90;
const INDICATORS_NAMED = 5;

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
