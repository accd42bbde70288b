import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import fc from 'fast-check';
import Papa from 'papaparse';
import { Dataset } from '../../src/cli/feed/dataset.js';
import { writeOutputs } from '../../src/cli/feed/outputs.js';
import { importPaths } from '../support/imports.js';
import { spawnTis, startService, type TestService } from '../support/index.js';
import { byId, daysFromNow, domains, freshSnapshot, publishAfter } from './support.js';

const scratch = mkdtempSync(join(tmpdir(), 'tis-pull-'));
let service: TestService;
let folder: string;
/** Sees each request on its way to the service, and may answer it instead. */
let intercept: (response: ServerResponse, query: URLSearchParams) => unknown;

const proxy = createServer(async ({ url, headers }, response) => {
  await intercept(response, new URL(url!, service.url).searchParams);
  if (response.headersSent) return;
  const reply = await fetch(service.url + url, { headers: { Authorization: headers.authorization! } });
  response.writeHead(reply.status).end(await reply.text());
});

beforeAll(async () => {
  service = await startService();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
});
beforeEach(() => {
  folder = mkdtempSync(join(scratch, 'folder-'));
  intercept = () => undefined;
});
afterAll(async () => {
  proxy.close();
  await service.stop();
  rmSync(scratch, { recursive: true });
});

function start(...flags: string[]) {
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return spawnTis(['feed', 'pull', folder, '--url', url, ...flags], { TIS_API_KEY: service.account.key.token });
}
const pull = (...flags: string[]) => start(...flags).ended;
const read = (name: string) => readFileSync(join(folder, name), 'utf8');
const lines = (name: string) => read(name).split('\n').filter(Boolean).sort();
const names = (rows: { value: string }[]) => rows.map(({ value }) => value).sort();

async function held() {
  const records: unknown[] = [];
  for await (const batch of (await Dataset.open(folder)).indicators()) records.push(...batch);
  return byId(records);
}

it('ends equal to a fresh snapshot when killed at random points and restarted', async () => {
  const kills = fc.sample(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat(20), fc.nat(3)), { seed: 7, numRuns: 9 });
  let killed = 0;
  for (const [round, [requests, delayMs, tear]] of kills.entries()) {
    const rows = domains(60 + 5 * round, { confidence: round, seen: daysFromNow(service, 0) }).slice(3 * round);
    if (round % 3 === 0) await publishAfter(service, round === 6 ? 8 : 1, rows);
    const { child, ended } = start('--limit', '8');
    let seen = 0;
    intercept = () => ++seen === requests && setTimeout(() => child.kill('SIGKILL'), delayMs);
    if ((await ended).status === null) killed++;
    // A power cut can also leave the last line half written.
    const journal = ['unfinished-snapshot.jsonl', 'dataset.jsonl'].find((name) => readdirSync(folder).includes(name));
    const isAppended = journal !== 'dataset.jsonl' || read(journal).split('\n').at(-2)!.includes('"incremental"');
    if (journal && isAppended && tear === 0)
      truncateSync(join(folder, journal), statSync(join(folder, journal)).size - delayMs);
  }
  intercept = () => undefined;
  expect(killed).toBeGreaterThan(3);
  expect((await pull()).status).toBe(0);
  const snapshot = await freshSnapshot(service.client);
  expect(await held()).toEqual(snapshot);
  expect(lines('domain.txt')).toEqual(names(snapshot));
  expect((await pull()).stdout).toContain('0 upserts and 0 removals for 0 credits');
});

it('keeps the old dataset after a 410 until the new snapshot is complete, with the same bounds', async () => {
  await publishAfter(service, 0, domains(2, { confidence: 90 }, 'old'));
  await pull('--min-confidence', '50');
  const fresh = domains(3, { confidence: 90 }, 'new');
  await publishAfter(service, 8, [...fresh, { value: 'weak.example', confidence: 10 }]);
  let seen = 0;
  intercept = (response) => ++seen === 3 && response.writeHead(402).end('{"error_code":"insufficient_credits"}');
  expect(await pull('--limit', '2')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('402 insufficient_credits'),
  });
  expect(lines('domain.txt')).toEqual(names(domains(2, {}, 'old')));
  expect((await pull()).stdout).toContain('Received 1 upserts');
  expect(lines('domain.txt')).toEqual(names(fresh));

  expect((await pull('--min-confidence', '5')).stderr).toContain('--new-snapshot');
  await pull('--min-confidence', '5', '--new-snapshot');
  expect(lines('domain.txt')).toContain('weak.example');
});

it('waits out a 429 and a 503 with the same cursor, and takes neither for an empty feed', async () => {
  await publishAfter(service, 0, domains(2));
  await pull();
  const cursors: unknown[] = [];
  intercept = (response, query) => {
    const status = [503, 429][cursors.push(query.get('cursor')) - 1];
    if (status) response.writeHead(status, status === 429 ? { 'Retry-After': '1' } : {}).end();
  };
  expect(await pull()).toMatchObject({ status: 0, stderr: expect.stringMatching(/503.* 1 s\.\n.*429.* 1 s\./) });
  expect(cursors).toEqual(Array(3).fill(cursors[0]));

  for (const status of [503, 200]) {
    intercept = (response) => response.writeHead(status).end('<html>');
    expect((await pull('--wait', '0')).status).toBe(1);
    expect(lines('domain.txt')).toEqual(names(domains(2)));
  }
});

it('refuses a second pull into the same folder', async () => {
  let second;
  intercept = async () => (second ??= await pull());
  expect((await pull()).status).toBe(0);
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('is pulling into this folder') });
});

it('writes lists, CSV and STIX without what is excluded', async () => {
  const kept = [
    '198.51.100.1',
    '2001:db8::7',
    'bad.example',
    "http://bad.example/it's,here",
    'ab12'.repeat(8),
    'ab12'.repeat(16),
    '+1@bad.example',
  ];
  await publishAfter(
    service,
    0,
    [...kept, '192.0.2.9', 'mail.ours.example'].map((value) => ({ value, confidence: 72.5 })),
  );
  const exclusions = join(scratch, 'exclusions.txt');
  writeFileSync(exclusions, '\ufeff# Ours\r\n192.0.2.0/24\r\n\r\n*.OURS[.]example  # head office\r\n');
  const { stdout } = await pull('--format', 'list,csv,stix', '--exclude', exclusions);
  expect(stdout).toContain('leaving out 2');

  expect(['ip', 'domain', 'url', 'hash', 'email'].flatMap((type) => lines(`${type}.txt`))).toEqual(kept);
  const table = Papa.parse<any>(read('indicators.csv'), { header: true, skipEmptyLines: true }).data;
  expect(names(table)).toEqual(kept.map((value) => value.replace(/^\+/, "'+")).sort());
  const { objects } = JSON.parse(read('indicators.stix.json'));
  expect(objects.map(({ pattern }) => pattern)).toEqual(
    expect.arrayContaining([
      "[ipv6-addr:value = '2001:db8::7']",
      "[url:value = 'http://bad.example/it\\'s,here']",
      `[file:hashes.'SHA-256' = '${kept[5]}']`,
    ]),
  );
  expect(objects[0]).toMatchObject({
    spec_version: '2.1',
    confidence: 73,
    id: expect.stringMatching(/^indicator--\w{8}-\w{4}-4\w{3}-8\w{3}-\w{12}$/),
  });

  await importPaths(service, [join(folder, 'indicators.stix.json')], {
    source: 'round-trip',
    settings: { inFeed: true },
  });
  await publishAfter(service, 0, domains(1));
  expect(names(await freshSnapshot(service.client))).toEqual([...kept, 'host-0.example'].sort());

  writeFileSync(exclusions, 'ours.example\n192.0.2.0/33\n');
  expect(await pull('--exclude', exclusions)).toMatchObject({ status: 1, stderr: expect.stringContaining('line 2') });
});

it('keeps a value from becoming a second entry or a formula', async () => {
  async function* hostile() {
    yield ['=1+1', 'http://bad.example/;=1+1', 'a.example\ngood.example'].map(
      (value) => ({ type: 'url', value }) as any,
    );
  }
  await writeOutputs(hostile(), folder, ['list', 'csv']);
  expect(lines('url.txt')).toContain('a.example%0Agood.example');
  expect(read('indicators.csv')).toMatch(/"'=1\+1"[^]*;'=1\+1/);
});
