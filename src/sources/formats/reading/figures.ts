const LONGEST_FIGURE = 30;
const PLAIN = /^\d+(?:\.\d+)?$/;
const WRITTEN = /^\+?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)\s?(%)?$/i;

/** A number that isn't negative, as spreadsheets write it: `0,5`, `5E-1`, `50 %`. Otherwise NaN. */
export function readFigure(text = ''): number {
  if (text.length <= LONGEST_FIGURE && PLAIN.test(text)) return Number(text);
  const [, figure, percent] = WRITTEN.exec(text.slice(0, LONGEST_FIGURE).normalize('NFKC')) ?? [];
  if (figure === undefined) return NaN;
  // Rounded, since PostgreSQL refuses what is too near zero for its type.
  return Number((Number(figure.replace(',', '.')) / (percent ? 100 : 1)).toFixed(12));
}
