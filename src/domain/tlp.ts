/** From the most to the least shareable; a record stores its position here. */
export const TLP_LEVELS = ['clear', 'green', 'amber', 'amber+strict', 'red'] as const;
export type Tlp = (typeof TLP_LEVELS)[number];

/** Reads `TLP:WHITE`, `tlp:amber+strict`, `Green` and the like. */
export function readTlp(text: string): Tlp | undefined {
  const level = text
    .trim()
    .toLowerCase()
    .replace(/^tlp[\s:._-]*/, '')
    .replace(/[\s_+-]{1,5}strict$/, '+strict');
  return level === 'white' ? 'clear' : TLP_LEVELS.find((known) => known === level);
}

export function tlpLevel(tlp: Tlp | undefined): number {
  return TLP_LEVELS.indexOf(tlp ?? 'clear');
}

export function strictestTlp(levels: readonly (Tlp | undefined)[]): Tlp | undefined {
  let strictest: Tlp | undefined;
  for (const tlp of levels) if (tlp && (!strictest || tlpLevel(tlp) > tlpLevel(strictest))) strictest = tlp;
  return strictest;
}
