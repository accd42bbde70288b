/** Scores and confidences run 0..1 with at most four decimals. */
export function toScore(value: number): number {
  return Math.round(Math.min(1, Math.max(0, value)) * 10_000) / 10_000;
}

/** Rises from 0 towards 1, reaching a half at `halfAt`: each further item counts for less. */
export function saturate(count: number, halfAt: number): number {
  return count / (count + halfAt);
}

/** 1 at age zero, halving every `halfLifeDays`. */
export function decay(ageDays: number, halfLifeDays: number): number {
  return Math.exp((-Math.LN2 * Math.max(0, ageDays)) / halfLifeDays);
}
