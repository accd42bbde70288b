import { expect } from '@jest/globals';
import { DAY_MS } from '../../src/domain/index.js';
import { importFiles } from '../support/imports.js';
import type { Client, TestService } from '../support/index.js';

export type Query = Record<string, string | number | undefined>;

export interface Row {
  value: string;
  confidence?: number;
  /** When it was observed. */
  seen?: string;
  /** When it was listed. With neither date, it is as fresh as its import. */
  listed?: string;
}

export const PUBLICATIONS = '/v2/admin/feed/publications';

export const feedPath = (query: Query = {}) =>
  `/v2/ioc-feed?${new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined) as string[][])}`;

export const domains = (count: number, more: Partial<Row> = {}, prefix = 'host'): Row[] =>
  Array.from({ length: count }, (_, index) => ({ value: `${prefix}-${index}.example`, ...more }));

/** Makes these rows all that a source lists. */
export async function list(service: TestService, rows: Row[], source = 'blocklist', settings = {}) {
  const lines = rows.map(
    ({ value, confidence = '', seen = '', listed = '' }) => `"${value}",${confidence},${seen},${listed}`,
  );
  const files = { 'list.csv': ['indicator,confidence,last_seen,date_added', ...lines, ''].join('\n') };
  await importFiles(service, files, {
    source,
    format: 'list',
    mode: 'snapshot',
    settings: { inFeed: true, ...settings },
  });
}

export const publish = (service: TestService) => service.operator.ok(PUBLICATIONS, {});

export const daysFromNow = (service: TestService, days: number) =>
  new Date(service.clock.now().getTime() + days * DAY_MS).toISOString();

/** Moves the clock on, changes the list if rows are given, and publishes. */
export async function publishAfter(service: TestService, days: number, rows?: Row[]) {
  service.clock.advance(days * DAY_MS);
  if (rows) await list(service, rows);
  return publish(service);
}

export const byId = (records: Iterable<any>) => [...records].sort((a, b) => (a.id < b.id ? -1 : 1));

/** Follows the feed as its rules say, and checks each page's size and price. */
export class Consumer {
  dataset = new Map<string, any>();
  cursor: string | undefined;
  credits = 0;
  private replacement: Map<string, any> | undefined;

  constructor(
    private readonly client: Client,
    readonly bounds: Query = {},
    private readonly limit = 1000,
  ) {}

  /** Undefined after a 410. */
  async page() {
    const { cursor, limit } = this;
    const { status, body, charged } = await this.client.get(
      feedPath({ limit, ...(cursor ? { cursor } : this.bounds) }),
    );
    if (status === 410) return (this.cursor = undefined);
    expect(status).toBe(200);
    const upserts = body.records.filter(({ operation }) => operation === 'upsert');
    expect([body.credits_charged, charged]).toEqual(Array(2).fill(Math.ceil(upserts.length / 100)));
    expect(body.records.length).toBeLessThanOrEqual(limit);

    if (!cursor) this.replacement = new Map();
    const target = this.replacement ?? this.dataset;
    expect(body.mode).toBe(this.replacement ? 'snapshot' : 'incremental');
    expect(body.records.filter(({ id, operation }) => operation === 'remove' && !target.has(id))).toEqual([]);
    for (const record of body.records) {
      if (record.operation === 'upsert') target.set(record.id, record);
      else target.delete(record.id);
    }
    if (this.replacement && !body.has_more) [this.dataset, this.replacement] = [this.replacement, undefined];
    this.cursor = body.next_cursor;
    this.credits += charged;
    return body;
  }

  /** The records received on the way to the latest publication. */
  async catchUp() {
    const records: any[] = [];
    for (;;) {
      const page = await this.page();
      if (!page) continue;
      records.push(...page.records);
      if (page.mode === 'incremental' && !page.has_more) return records;
    }
  }

  get records() {
    return byId(this.dataset.values());
  }
}

export async function freshSnapshot(client: Client, bounds?: Query) {
  const consumer = new Consumer(client, bounds);
  await consumer.catchUp();
  return consumer.records;
}
