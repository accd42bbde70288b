import { afterAll, beforeAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { DAY_MS } from '../../src/domain/index.js';
import { startService, type TestService } from '../support/index.js';
import { Consumer, daysFromNow, domains, freshSnapshot, publishAfter, type Query, type Row } from './support.js';

let service: TestService;
beforeAll(async () => void (service = await startService()));
afterAll(() => service.stop());

const ADDRESS_LIFETIME_DAYS = 30;
const BOUNDS: Query[] = [
  {},
  { min_confidence: 50 },
  { max_confidence: 75 },
  { min_confidence: 25, max_confidence: 100 },
];

const edit = fc.record({
  address: fc.integer({ min: 1, max: 12 }),
  // Null withdraws it.
  listing: fc.option(
    fc.record({
      confidence: fc.constantFrom(undefined, 0, 25, 50, 75, 100),
      dated: fc.constantFrom('seen', 'listed'),
      daysOld: fc.constantFrom(0, 0, 25, 29, 31),
    }),
    { freq: 4 },
  ),
});

/** A publication, after which each consumer reads a few pages: often none, and often too few to finish. */
const step = fc.record({
  days: fc.constantFrom(0, 1, 1, 1, 3),
  edits: fc.array(edit, { minLength: 2, maxLength: 8 }),
  pages: fc.tuple(...BOUNDS.map(() => fc.constantFrom(0, 0, 1, 2, 5))),
});

function eligible(rows: Iterable<Row>, { min_confidence: min, max_confidence: max }: Query) {
  const isSelected = (confidence?: number) =>
    (min ?? max) === undefined || (confidence !== undefined && confidence >= +(min ?? 0) && confidence < +(max ?? 101));
  return [...rows]
    .filter(({ seen, listed }) => +service.clock.now() - Date.parse((seen ?? listed)!) < ADDRESS_LIFETIME_DAYS * DAY_MS)
    .filter(({ confidence }) => isSelected(confidence));
}

const summary = (rows: Row[]) => rows.map(({ value, confidence }) => `${value} ${confidence}`).sort();

it('ends equal to a fresh snapshot, whatever changes and whenever it polls', async () => {
  const limits = fc.tuple(...BOUNDS.map(() => fc.constantFrom(1, 2, 5, 1000)));
  const history = fc.array(step, { minLength: 6, maxLength: 10 });
  await fc.assert(
    fc.asyncProperty(limits, history, async (pageSizes, steps) => {
      const account = await service.newAccount({ feed_enabled: true, credits: 10_000 });
      const consumers = BOUNDS.map((bounds, index) => new Consumer(account.client, bounds, pageSizes[index]));
      const rows = new Map<number, Row>([[0, { value: '203.0.113.1', seen: daysFromNow(service, -1) }]]);
      for (const { days, edits, pages } of steps) {
        for (const { address, listing } of edits) {
          if (!listing) rows.delete(address);
          else {
            const date = { [listing.dated]: daysFromNow(service, days - listing.daysOld) };
            rows.set(address, { value: `192.0.2.${address}`, confidence: listing.confidence, ...date });
          }
        }
        await publishAfter(service, days, [...rows.values()]);
        for (const [index, consumer] of consumers.entries()) {
          for (let count = 0; count < pages[index]; count++) await consumer.page();
        }
      }
      for (const consumer of consumers) {
        await consumer.catchUp();
        expect(consumer.records).toEqual(await freshSnapshot(service.client, consumer.bounds));
        expect(summary(consumer.records)).toEqual(summary(eligible(rows.values(), consumer.bounds)));
      }
      expect(await account.balance()).toBe(consumers.reduce((left, { credits }) => left - credits, 10_000));
    }),
    { seed: 2026, numRuns: 5, endOnFailure: true },
  );
});

it('finds the few records that count among thousands that do not', async () => {
  const rare = (confidence: number) => ['a', 'z'].map((name) => ({ value: `${name}.example`, confidence }));
  await publishAfter(service, 1, rare(90));
  const consumer = new Consumer(service.client, { min_confidence: 80 });
  await consumer.catchUp();
  await publishAfter(service, 1, [...rare(95), ...domains(4500)]);
  expect(summary(await consumer.catchUp())).toEqual(summary(rare(95)));
  expect(await freshSnapshot(service.client)).toHaveLength(4502);
  await publishAfter(service, 1, rare(95));
  expect(summary(await freshSnapshot(service.client))).toEqual(summary(rare(95)));
});
