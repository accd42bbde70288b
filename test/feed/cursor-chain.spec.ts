import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { DAY_MS } from '../../src/domain/index.js';
import { startService, type TestService } from '../support/index.js';
import {
  Consumer,
  daysFromNow,
  domains,
  feedPath,
  freshSnapshot,
  list,
  publish,
  publishAfter,
  PUBLICATIONS,
  type Query,
  type Row,
} from './support.js';

let service: TestService;
beforeAll(async () => void (service = await startService()));
afterAll(() => service.stop());

const get = (query?: Query, client = service.client) => client.get(feedPath(query));
const page = (query?: Query) => service.client.ok(feedPath(query));
const outcome = ({ status, body }) => [status, body.error_code];
const values = (records: any[]) => records.map(({ value }) => value).sort();
const operations = (records: any[]) => records.map(({ operation, id }) => `${operation} ${id}`).sort();
const now = () => daysFromNow(service, 0);

/** Starts a test from a publication of exactly these rows, and a consumer that holds it. */
async function holding(rows: Row[], bounds?: Query, limit?: number) {
  await publishAfter(service, 0, rows);
  const consumer = new Consumer(service.client, bounds, limit);
  await consumer.catchUp();
  return consumer;
}

describe('before the first publication', () => {
  it('is unavailable, not empty', async () => {
    expect(outcome(await get())).toEqual([503, 'feed_unavailable']);
  });

  it('has none until a source is in the feed', async () => {
    await list(service, domains(1, {}, 'private'), 'internal', { inFeed: false });
    expect(outcome(await service.operator.post(PUBLICATIONS))).toEqual([409, 'conflict']);
    expect(await service.operator.ok(PUBLICATIONS)).toEqual({ publications: [], next_cursor: null });
  });
});

describe('records', () => {
  it('carry exactly the published fields', async () => {
    const [seen, listed] = [daysFromNow(service, -2), daysFromNow(service, -3)];
    const consumer = await holding([
      { value: '192.0.2.1', confidence: 87.5, seen },
      { value: 'listed.example', listed },
    ]);
    const common = { operation: 'upsert', changed_at: now() };
    expect(consumer.records).toStrictEqual(
      [
        {
          ...common,
          id: 'domain--listed.example',
          type: 'domain',
          value: 'listed.example',
          freshness_at: listed,
          freshness_basis: 'last_feed_occurrence',
        },
        {
          ...common,
          id: 'ip--192.0.2.1',
          type: 'ip',
          value: '192.0.2.1',
          confidence: 87.5,
          freshness_at: seen,
          freshness_basis: 'last_seen',
          last_seen: seen,
        },
      ].map((record) => JSON.parse(JSON.stringify(record))),
    );
    await publishAfter(service, 1, [{ value: 'listed.example', listed }]);
    expect(await consumer.catchUp()).toEqual([{ id: 'ip--192.0.2.1', operation: 'remove', changed_at: now() }]);
  });

  it.each([
    ['192.0.2.7', 30],
    ['http://bad.example/a', 60],
    ['bad.example', 90],
    ['sender@bad.example', 90],
    ['ab12'.repeat(16), 365],
  ])('%s ages out after %i days, however often it is imported', async (value, lifetime) => {
    const rows = [{ value, seen: daysFromNow(service, 1 - lifetime) }];
    const consumer = await holding(rows);
    expect(values(consumer.records)).toEqual([value]);
    await publishAfter(service, 1, rows);
    expect(await consumer.catchUp()).toMatchObject([{ operation: 'remove' }]);
  });

  it('leave out private addresses and what the operator allows', async () => {
    const consumer = await holding([{ value: '10.1.2.3' }, { value: 'ours.example' }, { value: 'theirs.example' }]);
    expect(values(consumer.records)).toEqual(['ours.example', 'theirs.example']);
    await service.operator.ok('/v2/admin/allowlist', { value: 'ours.example', reason: 'Our own site' });
    await publish(service);
    expect(operations(await consumer.catchUp())).toEqual(['remove domain--ours.example']);
  });

  it('are republished only weekly for being listed again, but at once for anything else', async () => {
    const consumer = await holding([{ value: 'daily.example', listed: now() }]);
    const sent: number[] = [];
    for (let day = 1; day <= 9; day++) {
      await publishAfter(service, 1, [
        { value: 'daily.example', listed: daysFromNow(service, 1), confidence: day === 9 ? 50 : undefined },
      ]);
      if ((await consumer.catchUp()).length > 0) sent.push(day);
      expect(consumer.records).toEqual(await freshSnapshot(service.client));
    }
    expect(sent).toEqual([7, 9]);
    expect(consumer.records[0].freshness_at).toBe(now());
  });

  it('are republished at once for a new sighting', async () => {
    const consumer = await holding([{ value: 'seen.example', seen: now() }]);
    await publishAfter(service, 1, [{ value: 'seen.example', seen: daysFromNow(service, 1) }]);
    expect(await consumer.catchUp()).toMatchObject([{ last_seen: now(), changed_at: now() }]);
  });
});

describe('bounds', () => {
  const rated = [0, 64.9, 65, 99, 100].map((confidence) => ({ value: `c${confidence}x.example`, confidence }));
  beforeAll(() => publishAfter(service, 0, [...rated, { value: 'unknown.example' }]));

  it.each([
    [{}, [0, 100, 64.9, 65, 99, undefined]],
    [{ min_confidence: 0 }, [0, 100, 64.9, 65, 99]],
    [{ min_confidence: 65 }, [100, 65, 99]],
    [{ min_confidence: 100 }, [100]],
    [{ max_confidence: 100 }, [0, 64.9, 65, 99]],
    [{ min_confidence: 64.9, max_confidence: 65 }, [64.9]],
    [{ max_confidence: 1e-7 }, [0]],
    [{ min_confidence: 1, max_confidence: 2 }, []],
  ])('%j selects %j', async (bounds, confidences) => {
    expect((await freshSnapshot(service.client, bounds)).map(({ confidence }) => confidence)).toEqual(confidences);
  });

  it.each([
    [{ min_confidence: 60, max_confidence: 100 }, {}, 200],
    [{ min_confidence: 60, max_confidence: 100 }, { min_confidence: '60.0', max_confidence: 100 }, 200],
    [{ min_confidence: 60, max_confidence: 100 }, { min_confidence: 60 }, 400],
    [{ min_confidence: 60 }, { min_confidence: 61 }, 400],
    [{ min_confidence: 60 }, { min_confidence: 60, max_confidence: 100 }, 400],
    [{}, { min_confidence: 0 }, 400],
  ])('fixed as %j and continued with %j give %i', async (fixed, sent, status) => {
    const { next_cursor: cursor } = await page({ ...fixed, limit: 1 });
    expect(outcome(await get({ ...sent, cursor }))).toEqual([
      status,
      status === 400 ? 'cursor_filter_mismatch' : undefined,
    ]);
    expect((await get({ cursor })).status).toBe(200);
  });

  it('upsert what enters them, remove what leaves them, and say nothing of the rest', async () => {
    const rows = (confidences: (number | undefined)[]) =>
      ['enters', 'leaves', 'unrated', 'outside'].map((name, index) => ({
        value: `${name}.example`,
        confidence: confidences[index],
      }));
    const consumer = await holding(rows([10, 80, 80, 10]), { min_confidence: 50 });
    await publishAfter(service, 1, rows([80, 10, undefined, 20]));
    expect(operations(await consumer.catchUp())).toEqual([
      'remove domain--leaves.example',
      'remove domain--unrated.example',
      'upsert domain--enters.example',
    ]);
  });
});

describe('a cursor chain', () => {
  it('pages through one publication although another appears, then continues into its changes', async () => {
    const first = await publishAfter(service, 1, domains(4));
    const opening = await page({ limit: 2 });
    expect(opening).toMatchObject({ mode: 'snapshot', has_more: true, as_of: first.cutoff, credits_charged: 1 });

    const second = await publishAfter(service, 1, [...domains(3), { value: 'new.example' }]);
    const closing = await page({ limit: 2, cursor: opening.next_cursor });
    expect(closing).toMatchObject({ mode: 'snapshot', has_more: false, as_of: first.cutoff });
    expect(values([...opening.records, ...closing.records])).toEqual(values(domains(4)));

    const removal = await page({ limit: 1, cursor: closing.next_cursor });
    expect(removal).toMatchObject({ mode: 'incremental', has_more: true, as_of: second.cutoff, credits_charged: 0 });
    const addition = await page({ limit: 1, cursor: removal.next_cursor });
    expect(addition).toMatchObject({ mode: 'incremental', has_more: false, credits_charged: 1 });
    expect(operations([...removal.records, ...addition.records])).toEqual([
      'remove domain--host-3.example',
      'upsert domain--new.example',
    ]);

    const empty = await page({ cursor: addition.next_cursor });
    expect(empty).toMatchObject({ records: [], mode: 'incremental', has_more: false, credits_charged: 0 });
    expect(empty.next_cursor).not.toBe(addition.next_cursor);
  });

  it('sends only the net change of several publications', async () => {
    const consumer = await holding([{ value: 'stays.example', confidence: 10 }]);
    await publishAfter(service, 1, [{ value: 'stays.example', confidence: 20 }, { value: 'brief.example' }]);
    await publishAfter(service, 1, [{ value: 'stays.example', confidence: 30 }]);
    expect(await consumer.catchUp()).toMatchObject([{ value: 'stays.example', confidence: 30 }]);
  });

  it('has more until it has caught up with a publication made meanwhile', async () => {
    const consumer = await holding(domains(1), {}, 1);
    await publishAfter(service, 1, domains(3));
    await consumer.page();
    await publishAfter(service, 1, domains(1));
    expect(await consumer.page()).toMatchObject({ has_more: true });
    await consumer.catchUp();
    expect(values(consumer.records)).toEqual(values(domains(1)));
  });

  it('expires 7 days after its base was cut off, whenever its pages were read', async () => {
    const polling = await holding(domains(3));
    const opening = await page({ limit: 1 });
    await publishAfter(service, 7);
    const late = await page({ limit: 1, cursor: opening.next_cursor });
    const sleeping = polling.cursor;
    await polling.page();
    service.clock.advance(1);
    for (const cursor of [late.next_cursor, sleeping])
      expect(outcome(await get({ cursor }))).toEqual([410, 'snapshot_required']);
    expect((await get({ cursor: polling.cursor })).status).toBe(200);
  });

  it('expires when the signing key is rotated, which is audited', async () => {
    const consumer = await holding(domains(2));
    await service.operator.ok('/v2/admin/signing-keys/rotate', {});
    expect(outcome(await get({ cursor: consumer.cursor }))).toEqual([410, 'snapshot_required']);
    expect(await consumer.catchUp()).toHaveLength(2);
    expect(JSON.stringify(await service.operator.ok('/v2/admin/audit?limit=2'))).toMatch(
      /signing_key\.rotate.*feed\.publish/,
    );
  });

  it('belongs to the account, whose every credential can use it', async () => {
    const { next_cursor: cursor } = await page({ limit: 1 });
    const otherKey = await service.operator.ok('/v2/api-keys', {});
    const { access_token } = await service.client.ok('/v2/auth/token', {});
    for (const authorization of [`ApiKey ${otherKey.token}`, `Bearer ${access_token}`]) {
      expect((await get({ cursor }, service.client.as(authorization))).status).toBe(200);
    }
    const stranger = await service.newAccount({ feed_enabled: true });
    expect(outcome(await get({ cursor }, stranger.client))).toEqual([400, 'invalid_cursor']);
  });

  it('is refused once altered', async () => {
    const { next_cursor } = await page({ limit: 1 });
    const flipped = (at: number) =>
      next_cursor.slice(0, at) + (next_cursor[at] === '7' ? '8' : '7') + next_cursor.slice(at + 1);
    for (const cursor of ['nonsense', `${next_cursor}A`, flipped(0), flipped(20), flipped(next_cursor.length - 1)]) {
      expect(outcome(await get({ cursor }))).toEqual([400, 'invalid_cursor']);
    }
  });
});

describe('charges', () => {
  beforeAll(() => publishAfter(service, 0, domains(1001)));

  it.each([
    [1, 1],
    [100, 1],
    [101, 2],
    [undefined, 10],
  ])('a page with limit %s costs %i, each time that it is read', async (limit, credits) => {
    const before = await service.account.balance();
    const read = () => service.client.get(feedPath({ limit }), { 'X-Request-ID': 'the-same' });
    const [first, again] = [await read(), await read()];
    expect(first.body.credits_charged).toBe(credits);
    expect(again.text).toBe(first.text);
    expect(await service.account.balance()).toBe(before - 2 * credits);
  });

  it('refuses a page whole if it costs too much, and gives removals for nothing', async () => {
    const { client, balance } = await service.newAccount({ feed_enabled: true, credits: 11 });
    const { next_cursor: cursor } = (await get({ limit: 1 }, client)).body;
    await get({ limit: 1 }, client);
    const refused = await get({ cursor }, client);
    expect(outcome(refused)).toEqual([402, 'insufficient_credits']);
    expect(refused.body).toMatchObject({ requested_credits: 10, available_credits: 9 });
    expect([refused.body.records, await balance()]).toEqual([undefined, 9]);

    const spender = await service.newAccount({ feed_enabled: true, credits: 11 });
    const consumer = new Consumer(spender.client);
    await consumer.catchUp();
    await publishAfter(service, 0, domains(1));
    expect([await spender.balance(), (await consumer.catchUp()).length]).toEqual([0, 1000]);
  });
});

describe('refusals', () => {
  it.each([
    ['max_confidence=0', 400, 'invalid_confidence_interval'],
    ['min_confidence=50&max_confidence=50', 400, 'invalid_confidence_interval'],
    ['min_confidence=60&max_confidence=50', 400, 'invalid_confidence_interval'],
    ...[
      'type=ip',
      'country=us',
      'industry=x',
      'not_older_than=1',
      'verbose',
      'limit=1&limit=1',
      'limit[]=1',
      '__proto__=1',
    ].map((query) => [query, 400, 'unsupported_parameter']),
    ...[
      'limit=0',
      'limit=1001',
      'limit=1.5',
      'limit=',
      'cursor=',
      'min_confidence=-1',
      'min_confidence=NaN',
      'max_confidence=100.1',
    ].map((query) => [query, 422, 'validation_error']),
  ])('?%s is a %i %s', async (query, status, code) => {
    const before = await service.account.balance();
    expect(outcome(await service.client.get(`/v2/ioc-feed?${query}`))).toEqual([status, code]);
    expect(await service.account.balance()).toBe(before);
  });

  it('reads a cursor of at most 4,096 characters', async () => {
    expect((await get({ cursor: 'a'.repeat(4096) })).status).toBe(400);
    expect((await get({ cursor: 'a'.repeat(4097) })).status).toBe(422);
  });

  it('needs credentials, the scope and feed access', async () => {
    for (const client of [service.anonymous, service.operator])
      expect(outcome(await get({}, client))).toEqual([401, 'invalid_credentials']);
    const unscoped = await service.newAccount({ feed_enabled: true, scopes: ['read:evidence'] });
    expect(outcome(await get({}, unscoped.client))).toEqual([403, 'insufficient_scope']);
    const member = await service.newAccount();
    expect(outcome(await get({}, member.client))).toEqual([403, 'feed_access_required']);
    expect(outcome(await member.console.post(PUBLICATIONS))).toEqual([403, 'forbidden']);
  });

  it('keeps to the rate limit', async () => {
    const { client } = await service.newAccount({ feed_enabled: true, key_rate_limit_per_minute: 1 });
    const replies = [await get({}, client), await get({}, client), await get({}, client)];
    expect(outcome(replies[2])).toEqual([429, 'rate_limited']);
    expect(Number(replies[2].headers.get('Retry-After'))).toBeGreaterThan(0);
  });

  it('is unavailable after 48 hours without a publication, and then goes on with the same cursor', async () => {
    const { cursor } = await holding(domains(1));
    service.clock.advance(2 * DAY_MS - 1);
    expect((await get({ cursor })).status).toBe(200);
    service.clock.advance(1);
    for (const query of [{}, { cursor }]) expect(outcome(await get(query))).toEqual([503, 'feed_unavailable']);
    await publish(service);
    expect((await get({ cursor })).status).toBe(200);
  });
});
