import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { DAY_MS } from '../../src/domain/index.js';
import { Consumer, freshSnapshot, publish, type Query } from '../feed/support.js';
import { importPaths } from '../support/imports.js';
import { sharedPath, startService, type TestService } from '../support/index.js';

let service: TestService;
beforeAll(async () => void (service = await startService()));
afterAll(() => service.stop());

/** A gap of more than 7 days, like the one from February to July, costs a new snapshot. */
const HABITS: { bounds: Query; limit: number; everyDays: number }[] = [
  { bounds: {}, limit: 1000, everyDays: 1 },
  { bounds: { min_confidence: 75 }, limit: 333, everyDays: 3 },
  { bounds: { min_confidence: 50, max_confidence: 100 }, limit: 101, everyDays: 5 },
  { bounds: { max_confidence: 80 }, limit: 250, everyDays: 9 },
];

it('keeps every consumer of a day-by-day replay of ThreatFox equal to a fresh snapshot', async () => {
  const account = await service.newAccount({ feed_enabled: true, credits: 100_000 });
  const consumers = HABITS.map(({ bounds, limit }) => new Consumer(account.client, bounds, limit));
  const totals = { added: 0, changed: 0, removed: 0 };
  let day = 0;
  async function publishAndPoll() {
    const publication = await publish(service);
    for (const count in totals) totals[count] += publication[count];
    day++;
    for (const [index, { everyDays }] of HABITS.entries()) if (day % everyDays === 0) await consumers[index].catchUp();
    expect(consumers[0].dataset.size).toBe(publication.indicators);
  }

  for (const file of readdirSync(sharedPath('corpus/history/threatfox')).sort()) {
    service.clock.set(`${/\d{4}-\d\d-\d\d/.exec(file)![0]}T23:59:59Z`);
    await importPaths(service, [sharedPath('corpus/history/threatfox', file)], { settings: { inFeed: true } });
    await publishAndPoll();
  }
  // The export stops, and July's addresses begin to age out.
  for (let week = 0; week < 3; week++) {
    service.clock.advance(7 * DAY_MS);
    await publishAndPoll();
  }

  expect(Math.min(...Object.values(totals))).toBeGreaterThan(1000);
  for (const consumer of consumers) {
    await consumer.catchUp();
    expect(consumer.dataset.size).toBeGreaterThan(100);
    expect(JSON.stringify(consumer.records)).toBe(JSON.stringify(await freshSnapshot(service.client, consumer.bounds)));
  }
  expect(await account.balance()).toBe(consumers.reduce((left, { credits }) => left - credits, 100_000));
});
