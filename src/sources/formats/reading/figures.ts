const PLAIN = /^\d+(?:\.\d+)?$/;
const WRITTEN = /^\+?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)\s?(%)?$/i;

/** A number that isn't negative, as spreadsheets write it: `0,5`, `5E-1`, `50 %`. Otherwise NaN. */
export function readFigure(text = ''): number {
  if (PLAIN.test(text)) return Number(text);
  const [, figure, percent] = WRITTEN.exec(text.slice(0, 40).normalize('NFKC')) ?? [];
  const number = Number(figure?.replace(',', '.'));
  return percent ? Number((number / 100).toPrecision(12)) : number;
}
