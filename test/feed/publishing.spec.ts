import { SchedulerRegistry } from '@nestjs/schedule';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { DAY_MS } from '../../src/domain/index.js';
import { Metrics } from '../../src/platform/index.js';
import { eventually, runTis, startService, type TestService } from '../support/index.js';
import { Consumer, daysFromNow, domains, freshSnapshot, list, publish, publishAfter, PUBLICATIONS } from './support.js';

let service: TestService;
beforeAll(async () => void (service = await startService({ env: { METRICS_PORT: '0' } })));
afterAll(() => service.stop());

const publications = async () => (await service.operator.ok(PUBLICATIONS)).publications;
const latest = async () => (await publications())[0];
const envAt = (days = 0) => ({ ...service.env, TIS_NOW: daysFromNow(service, days) });
const midnightJob = (replica: Pick<TestService, 'get'>) => replica.get(SchedulerRegistry).getCronJob('publish-feed');
const storedRows = async () =>
  (await service.database.query<{ count: number }>('SELECT count(*) FROM feed_records'))[0].count;

it('publishes on start when overdue, and at midnight UTC on exactly one replica', async () => {
  await list(service, domains(3));
  const replica = await service.replica(envAt());
  expect(await eventually(latest)).toMatchObject({ number: 1, cutoff: daysFromNow(service, 0), indicators: 3 });

  expect(midnightJob(service).nextDate().toJSDate().getTime() % DAY_MS).toBe(0);
  const fire = () => Promise.all([service, replica].map((each) => midnightJob(each).fireOnTick()));
  await fire();
  expect(await publications()).toHaveLength(1);
  for (const { clock } of [service, replica]) clock.set('2026-08-23T00:00:00Z');
  await fire();
  expect(await publications()).toMatchObject([{ number: 2, cutoff: '2026-08-23T00:00:00.000Z' }, { number: 1 }]);

  const consumer = new Consumer(service.client, {}, 2);
  await consumer.page();
  const elsewhere = replica.anonymous.as(service.client.authorization);
  expect((await elsewhere.ok(`/v2/ioc-feed?cursor=${consumer.cursor}`)).records).toHaveLength(1);
  await replica.stop();
});

it('makes one publication of two that are asked for at once', async () => {
  const { number } = await latest();
  await list(service, domains(4));
  const runs = await Promise.all([1, 2].map(() => runTis(['feed', 'publish', '--json'], envAt())));
  expect(runs.map(({ stdout }) => JSON.parse(stdout))).toEqual([await latest(), await latest()]);
  expect(await latest()).toMatchObject({ number: number + 1, indicators: 4, added: 1 });
});

it('may repeat the last cutoff, but not go before it', async () => {
  const { number, cutoff } = await latest();
  expect(await publish(service)).toMatchObject({ number: number + 1, cutoff, added: 0, changed: 0, removed: 0 });
  service.clock.advance(-1);
  expect((await service.operator.post(PUBLICATIONS)).body.error_code).toBe('conflict');
  service.clock.advance(1);
});

it('prunes what no cursor can need any longer', async () => {
  const rows = domains(2, { seen: daysFromNow(service, 0) });
  await publishAfter(service, 1, rows);
  await publishAfter(service, 5);
  expect(await storedRows()).toBeGreaterThan(2);
  await publishAfter(service, 2);
  expect(await storedRows()).toBe(2);
  expect(await freshSnapshot(service.client)).toHaveLength(2);
});

it("reports the publication's age", async () => {
  service.clock.advance(90_000);
  const metrics = await (await fetch(`http://127.0.0.1:${service.get(Metrics).port}/metrics`)).text();
  expect(metrics).toContain('\ntis_feed_publication_age_seconds 90\n');
});

it('removes everything once no source is in the feed', async () => {
  await list(service, domains(2), 'blocklist', { inFeed: false });
  expect(await publish(service)).toMatchObject({ indicators: 0, removed: 2 });
});
