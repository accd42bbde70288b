import { createHash } from 'node:crypto';
import { parentPort, workerData } from 'node:worker_threads';
import { asObject } from '../../formats/json-values.js';
import { type PageOutline, readJson } from './read-json.js';

async function outline({ path, list }: { path: string; list: string }): Promise<PageOutline> {
  const page = asObject(await readJson({ path }, 'a page'));
  const items = page?.[list] ?? [];
  if (!page || !Array.isArray(items)) throw new Error(`a page is in another format: it has no "${list}" array`);
  return {
    fields: Object.fromEntries(Object.entries(page).filter(([, value]) => typeof value !== 'object')),
    names: Object.keys(page),
    count: items.length,
    digest: createHash('sha256').update(JSON.stringify(items)).digest('hex'),
  };
}

parentPort?.postMessage(
  await outline(workerData as { path: string; list: string }).catch(({ message }: Error) => message),
);
