import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { asObject, asObjects } from '../../formats/reading/json-values.js';
import { type OutlineOrder, type PageOutline, readJson } from './read-json.js';

const MOST_MARKINGS = 500;

async function outline({ path, list, markings = [] }: OutlineOrder): Promise<PageOutline> {
  const page = asObject(await readJson({ path }, 'a page'));
  const items: unknown = page?.[list] ?? [];
  if (!page || !Array.isArray(items)) throw new Error(`a page is in another format: it has no "${list}" array`);
  if (markings.length > 0) await writeFile(path, JSON.stringify({ [list]: [...markings, ...(items as unknown[])] }));
  const defined = asObjects(items).filter(
    (item) => item.type === 'marking-definition' && /tlp/i.test(JSON.stringify(item)),
  );
  return {
    fields: Object.fromEntries(Object.entries(page).filter(([, value]) => typeof value !== 'object')),
    names: Object.keys(page),
    count: items.length,
    digest: createHash('sha256').update(JSON.stringify(items)).digest('hex'),
    markings: [...new Map([...markings, ...defined].map((marking) => [marking.id, marking])).values()].slice(
      -MOST_MARKINGS,
    ),
  };
}

parentPort?.postMessage(await outline(workerData as OutlineOrder).catch(({ message }: Error) => message));
