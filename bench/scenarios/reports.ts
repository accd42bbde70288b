import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../bench.js';
import type { BenchRequest, Measurement, Scenario } from '../scenario.js';

const LARGEST_TEXT = 262_144;
const GENERATED_REPORTS = 100_000;
const REPORTS_PER_FEED = 5000;
const LONGEST_WINDOW = 3650;

/** Real names, titles and prose from the knowledge, from which queries, texts and reports are drawn. */
interface Material {
  names: string[];
  titles: string[];
  paragraphs: string[];
  words: string[];
}

export async function materialOf(bench: Bench): Promise<Material> {
  const entries = await bench.database.query<{ name: string; aliases: string[] | null; description: string | null }>(
    `SELECT body->>'name' AS name, body->'aliases' AS aliases, body->>'description' AS description FROM graph_records
     WHERE kind = 'entry' AND to_version IS NULL AND body->>'externalId' ~ '^[GSC]\\d{4}$' ORDER BY key`,
  );
  const reports = await bench.database.query<{ title: string }>(
    `SELECT card->>'title' AS title FROM reports WHERE to_version IS NULL ORDER BY key LIMIT 5000`,
  );
  const paragraphs = entries.flatMap(({ description }) => description ?? []);
  return {
    names: entries.flatMap(({ name, aliases }) => [name, ...(aliases ?? [])]).filter((name) => name.length >= 3),
    titles: reports.map(({ title }) => title).filter((title) => title.length >= 3),
    paragraphs,
    words: paragraphs.join(' ').match(/\b[a-z]{3,}\b/g) ?? [],
  };
}

export function phrase(bench: Bench, { words }: Material, length: number): string {
  return Array.from({ length }, () => bench.random.pick(words)).join(' ');
}

/** Names, names with words, words alone and titles, in equal parts; half of them over ten years. */
function searches(bench: Bench, material: Material): BenchRequest[] {
  const { random } = bench;
  const kinds = [
    () => random.pick(material.names),
    () => `${random.pick(material.names)} ${phrase(bench, material, 2)}`,
    () => phrase(bench, material, 3),
    () => random.pick(material.titles),
  ];
  return Array.from({ length: 4000 }, () => ({
    path: '/v2/intel-search',
    body: { query: random.pick(kinds)(), time_window_days: random.pick([30, 365, LONGEST_WINDOW, LONGEST_WINDOW]) },
  }));
}

/** Prose with a value after each paragraph. */
function alertText(bench: Bench, { paragraphs }: Material, length: number): string {
  const { random } = bench;
  const values = [
    () => `198.51.100[.]${random.below(256)}`,
    () => `hxxps://host-${random.below(1e6)}[.]example/a/${random.below(1e6)}`,
    () => `CVE-2024-${1000 + random.below(30_000)}`,
    () => `f${random.below(1e9).toString(16)}`.padEnd(64, '1a'),
  ];
  let text = '';
  while (text.length < length) text += `${random.pick(paragraphs)} See ${random.pick(values)()}.\n`;
  return text.slice(0, length);
}

/** The slowest of the largest texts: prose, and texts made to be hard. */
async function largestExtraction(bench: Bench): Promise<Measurement> {
  const material = await materialOf(bench);
  const repeated = ['a.', '1.', 'a[.]', 'a@', 'f:', 'a-', 'http://', 'APT29 ', 'energy, ', 'a.zip/', '('];
  const texts = [alertText(bench, material, LARGEST_TEXT), ...repeated.map((piece) => ''.padEnd(LARGEST_TEXT, piece))];
  const times: number[] = [];
  for (const text of texts) {
    const tries: number[] = [];
    while (tries.length < 3) {
      const startedAt = performance.now();
      await bench.json({ path: '/v2/extractions', body: { text } });
      tries.push(performance.now() - startedAt);
    }
    times.push(tries.sort((a, b) => a - b)[1] ?? 0);
  }
  const slowest = Math.max(...times);
  return {
    result: `prose ${times[0]?.toFixed(0)} ms, the slowest ${slowest.toFixed(0)} ms`,
    target: 'under 250 ms',
    met: slowest < 250,
  };
}

function writeGeneratedFeeds(bench: Bench, material: Material): string {
  const { random } = bench;
  const folder = join(bench.folder, 'generated');
  const name = (): string => random.pick(material.names).replace(/[&<]/g, '');
  mkdirSync(folder);
  for (let feed = 0; feed < GENERATED_REPORTS / REPORTS_PER_FEED; feed++) {
    const items = Array.from({ length: REPORTS_PER_FEED }, (_, item) => {
      const date = new Date(Date.parse(bench.env.TIS_NOW ?? '') - random.below(LONGEST_WINDOW * 24) * 3_600_000);
      const text = `${phrase(bench, material, 25)} ${name()} ${phrase(bench, material, 25)} CVE-2024-${1000 + random.below(9000)}.`;
      return `<item><title>${name()} ${phrase(bench, material, 6)}</title><link>https://feed-${feed}.example/${item}</link>
        <pubDate>${date.toUTCString()}</pubDate><description>${text}</description></item>`;
    });
    writeFileSync(
      join(folder, `${feed}.xml`),
      `<rss version="2.0"><channel><title>Feed ${feed}</title>${items.join('')}</channel></rss>`,
    );
  }
  return folder;
}

/** On a service of its own, so that the generated reports touch no other row of the benchmark. */
function searchAtScale(main: Bench): Promise<Measurement> {
  return main.withEmptyService(async (bench) => {
    await bench.succeed([
      'import',
      ...['attack', 'misp-galaxy', 'reports'].map((name) => bench.sharedPath(`corpus/current/${name}`)),
    ]);
    await bench.start();
    const material = await materialOf(bench);
    const requests = searches(bench, material);
    const rate = async (): Promise<number> => {
      await bench.rateOf(requests, 2);
      return bench.rateOf(requests);
    };
    const before = await rate();
    const { servedAfter, compiledIn } = await bench.importAndWait(writeGeneratedFeeds(bench, material));
    const after = await rate();
    const rates = `${(after / before).toFixed(2)} of the rate (${before.toFixed(0)} to ${after.toFixed(0)} a second)`;
    const cost = `compiled in ${compiledIn.toFixed(1)} s, served after ${servedAfter.toFixed(1)} s, peak ${bench.server.peakMegabytes.toFixed(0)} MB`;
    return {
      result: `${rates}; ${cost}`,
      target: '0.5 of the rate; 2 s',
      met: after >= before / 2 && servedAfter <= 2,
    };
  });
}

export const scenarios: Scenario[] = [
  { name: 'intel search', target: 0.1, requests: async (bench) => searches(bench, await materialOf(bench)) },
  {
    name: 'extraction from 2 KB',
    target: 0.1,
    async requests(bench) {
      const material = await materialOf(bench);
      return Array.from({ length: 2000 }, () => ({
        path: '/v2/extractions',
        body: { text: alertText(bench, material, 2048) },
      }));
    },
  },
  { name: 'extraction from the largest text', measure: largestExtraction },
  { name: 'intel search among 100,000 more reports', measure: searchAtScale },
];
