import fc from 'fast-check';
import { rankReports } from '../../src/intel/search/rank-reports.js';

const COUNT = 9000;
const TODAY = 20_000;
const windowDays = Int32Array.from({ length: COUNT }, (_, position) => TODAY - (position >> 3));
const shelf: any = {
  reports: Array.from(windowDays, (_, position) => ({
    position,
    title: position % 9 ? 'A report' : 'bad.example',
    copy: { uuid: String((position * 7919) % COUNT) },
  })),
  datedCount: COUNT,
  windowDays,
  titleLengths: Uint16Array.from(windowDays, (_, position) => 10 + (position % 40)),
};

function postingsOf(step: number, salt: number) {
  const positions = Array.from({ length: Math.floor(COUNT / step) }, (_, at) => at * step + (salt % step));
  return Uint32Array.from(positions, (position) => (position << 2) | (Math.imul(position + salt, 0x9e3779b1) >>> 30));
}

it('skips no report that a full ranking would put on top', () => {
  const alternative = fc.record({
    step: fc.integer({ min: 7, max: 60 }),
    salt: fc.nat(99),
    fit: fc.constantFrom(1, 0.9, 0.55),
  });
  const clause = fc.record({
    weight: fc.integer({ min: 1, max: 9 }),
    sufficient: fc.boolean(),
    alternatives: fc.array(alternative, { minLength: 1, maxLength: 2 }),
  });
  fc.assert(
    fc.property(fc.array(clause, { minLength: 1, maxLength: 4 }), (drafts) => {
      const total = drafts.reduce((sum, { weight }) => sum + weight, 0);
      const clauses = drafts
        .sort((a, b) => b.weight - a.weight)
        .map(({ weight, sufficient, alternatives }) => ({
          written: '',
          sufficient,
          weight: weight / total,
          alternatives: alternatives.map(({ step, salt, fit }) => ({ fit, postings: postingsOf(step, salt) })),
        }));
      const query = { clauses, sameTitle: new Uint32Array(), length: 20, entities: [] };
      const top = (limit: number) =>
        rankReports(query, shelf, { today: TODAY, firstDay: 0, limit })
          .hits.slice(0, 5)
          .map(({ report, score }) => [report.position, score]);
      expect(top(5)).toEqual(top(COUNT));
    }),
    { seed: 5, numRuns: 60 },
  );
});
