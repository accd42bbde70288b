import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Bench } from '../bench.js';
import { MEMORY_TARGET_MB } from '../processes.js';
import type { BenchRequest, Measurement, Scenario } from '../scenario.js';

const REQUESTS = 4000;
const FULL_LIST = 350_000;
const PATH = '/v2/environment-assessments';

async function cveNames(bench: Bench): Promise<string[]> {
  const rows = await bench.database.query<{ key: string }>('SELECT DISTINCT key FROM cve_records ORDER BY key');
  return rows.map(({ key }) => key);
}

/** Products as the records name them, as often as they do, each time with another version near a listed one. */
async function productMaker(bench: Bench): Promise<() => string> {
  const rows = await bench.database.query<{ name: string; version: string }>(
    `SELECT replace(concat_ws(' ', body #>> '{listings,0,vendor}', body #>> '{listings,0,product}'), '_', ' ') AS name,
       body #>> '{listings,0,spans,0,before}' AS version
     FROM cve_records WHERE body #>> '{listings,0,spans,0,before}' IS NOT NULL ORDER BY key`,
  );
  const endings = Array.from({ length: 40 }, (_, number) => String(number));
  return () => {
    const { name, version } = bench.random.pick(rows);
    return `${name} ${version.replace(/\d+$/, bench.random.pick(endings))}`;
  };
}

async function inventories(bench: Bench, size: number, count: number, cves?: string[]): Promise<BenchRequest[]> {
  const product = await productMaker(bench);
  return Array.from({ length: count }, () => ({
    path: PATH,
    body: {
      query: cves && bench.random.pick(cves),
      environment_context: { products: Array.from({ length: size }, product) },
    },
  }));
}

async function cveAssessments(bench: Bench): Promise<BenchRequest[]> {
  return (await cveNames(bench)).slice(-20_000).map((query) => ({ path: '/v2/cve-assessments', body: { query } }));
}

async function measureLargeInventory(bench: Bench): Promise<Measurement> {
  const microsecondsAProduct = async (size: number): Promise<number> => {
    const requests = await inventories(bench, size, 20_000 / size);
    const start = performance.now();
    for (const request of requests) await bench.json(request);
    return ((performance.now() - start) * 1000) / 20_000;
  };
  await microsecondsAProduct(20);
  const [small, large] = [await microsecondsAProduct(20), await microsecondsAProduct(2000)];
  return {
    result: `${large.toFixed(0)} µs a product, against ${small.toFixed(0)} in an inventory of 20`,
    target: 'no more',
    met: large <= small,
  };
}

/** Made-up records with 35,000 vendors and 150,000 products, about as many as NVD's dictionary has, at 170 a day. */
function* generatedList(first: number, count: number): Generator<string> {
  yield '{"format":"NVD_CVE","vulnerabilities":[';
  for (let number = first; number < first + count; number++) {
    const product = (number * 7919) % 150_000;
    const criteria = `cpe:2.3:a:maker${(product % 35_000).toString(36)}x:widget_${product.toString(36)}x:*:*:*:*:*:*:*:*`;
    const cpeMatch = [1, 2, 3].map((major) => ({
      vulnerable: true,
      criteria,
      versionStartIncluding: `${major}.0`,
      versionEndExcluding: `${major}.${number % 20}.1`,
    }));
    const published = new Date(Date.UTC(2021, 0, 25) + number * 500_000).toISOString();
    const descriptions = [{ lang: 'en', value: `Made-up flaw ${number}. `.repeat(15) }];
    const cve = {
      id: `CVE-${published.slice(0, 4)}-${1_000_000 + number}`,
      published,
      descriptions,
      configurations: [{ nodes: [{ cpeMatch }] }],
    };
    yield (number > first ? ',' : '') + JSON.stringify({ cve });
  }
  yield ']}';
}

/** A second service holds the corpus and the generated list, answers under load, then takes one more import. */
function measureFullList(bench: Bench): Promise<Measurement> {
  return bench.withEmptyService(async (full) => {
    const [list, delta] = [join(full.folder, 'list.json'), join(full.folder, 'delta.json')];
    await pipeline(generatedList(0, FULL_LIST), createWriteStream(list));
    await writeFile(delta, generatedList(FULL_LIST, 500));
    const imported = await full.succeed(['import', list]);
    await full.importCorpus();
    await full.start();
    await full.rateOf(await cveAssessments(full));
    await full.rateOf(await inventories(full, 20, REQUESTS));

    const { servedAfter, compiledIn } = await full.importAndWait(delta);
    const megabytes = full.server.peakMegabytes;
    return {
      result: `server ${megabytes.toFixed(0)} MB; import ${imported.peakMegabytes.toFixed(0)} MB, ${imported.seconds.toFixed(0)} s; a delta compiled in ${compiledIn.toFixed(1)} s, served after ${servedAfter.toFixed(1)} s`,
      target: `under ${MEMORY_TARGET_MB} MB; under 1000 MB; 2 s`,
      met: megabytes < MEMORY_TARGET_MB && imported.peakMegabytes < 1000 && servedAfter <= 2,
    };
  });
}

export const scenarios: Scenario[] = [
  { name: 'CVE assessment', target: 0.25, requests: cveAssessments },
  {
    name: 'environment of 20 products, one CVE',
    target: 0.05,
    requests: async (bench) => inventories(bench, 20, REQUESTS, await cveNames(bench)),
  },
  {
    name: 'environment of 20 products, every exploited CVE',
    target: 0.05,
    requests: (bench) => inventories(bench, 20, REQUESTS),
  },
  { name: 'environment of 2,000 products', measure: measureLargeInventory },
  { name: '350,000 CVEs', measure: measureFullList },
];
