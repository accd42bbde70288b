import { readGeography, readSectors, saturate } from '../../domain/index.js';
import { edgesFrom, type Entity } from '../../knowledge/index.js';
import type { ScoreComponent } from '../verdict.js';
import type { EnvironmentContext, Exposure } from './environment-context.dto.js';
import { referencesOf } from './exploitation.js';

const EXPOSURE: Record<Exposure, number> = { none: -1, low: -0.3, medium: 0.4, high: 1 };
const MATURITY = { weak: 1, moderate: 0, strong: -1 };
const USUAL_PATCH_DAYS = 14;

/** One component for each field that was given. `threats` are those said to be behind the subject. */
export function environmentFactors(environment: EnvironmentContext, threats: readonly Entity[]): ScoreComponent[] {
  const weigh = <Value>(value: Value | undefined, weight: (value: Value) => number): number | undefined =>
    value === undefined ? undefined : weight(value);
  const values = {
    internet_exposure: weigh(environment.internet_exposure, (level) => 0.08 * EXPOSURE[level]),
    critical_asset_exposure: weigh(environment.critical_asset_exposure, (level) => 0.06 * EXPOSURE[level]),
    control_maturity: weigh(environment.control_maturity, (level) => 0.04 * MATURITY[level]),
    mfa_enforced: weigh(environment.mfa_enforced, (isEnforced) => (isEnforced ? -0.02 : 0.02)),
    detection_coverage: weigh(environment.detection_coverage, (share) => 0.06 * (0.5 - share)),
    patch_latency_days: weigh(
      environment.patch_latency_days,
      (days) => 0.08 * (saturate(days, USUAL_PATCH_DAYS) - 0.5),
    ),
    crown_jewel_asset_count: weigh(environment.crown_jewel_asset_count, (count) => 0.03 * saturate(count, 20)),
    eol_asset_count: weigh(environment.eol_asset_count, (count) => 0.03 * saturate(count, 20)),
    externally_exposed_service_count: weigh(
      environment.externally_exposed_service_count,
      (count) => 0.03 * saturate(count, 50),
    ),
  };
  const stated = Object.entries(values).flatMap(([field, value]) =>
    value === undefined ? [] : { name: `environment_${field}`, value, evidence: [] },
  );

  const targeted = (field: string, weight: number, ids: readonly string[]): ScoreComponent[] => {
    const edges =
      ids.length > 0
        ? threats.flatMap((threat) => edgesFrom(threat, 'targets').filter(({ to }) => ids.includes(to.id)))
        : [];
    return edges.length > 0
      ? [{ name: `environment_${field}_targeted`, value: weight, evidence: referencesOf(edges) }]
      : [];
  };
  if (threats.length === 0) return stated;
  return [
    ...stated,
    ...targeted(
      'sector',
      0.06,
      readSectors(environment.sector ?? '').map(({ id }) => id),
    ),
    ...targeted(
      'region',
      0.03,
      (environment.regions ?? []).flatMap((region) => readGeography(region)),
    ),
  ];
}
