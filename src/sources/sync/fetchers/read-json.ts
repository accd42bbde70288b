import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import type { JsonObject } from '../../formats/reading/json-values.js';
import type { Download } from '../download/downloader.js';
import { SyncFailure } from '../sync-failure.js';

/** What paging needs to know of one page of an API. */
export interface PageOutline {
  /** Its top-level fields that are neither objects nor arrays. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** The names of all its top-level fields. */
  readonly names: readonly string[];
  readonly count: number;
  /** Of its items, so that a repeated page is known whatever its cursor says. */
  readonly digest: string;
  /** The STIX marking definitions known after this page. */
  readonly markings: readonly JsonObject[];
}

export interface OutlineOrder {
  readonly path: string;
  /** The field that holds the page's items. */
  readonly list: string;
  /** Those of earlier pages. They are written into the file, since a parser knows only the file that it reads. */
  readonly markings?: readonly JsonObject[];
}

/** For small files. The parser's message is left out, since it quotes the text. */
export async function readJson({ path }: Pick<Download, 'path'>, what: string): Promise<unknown> {
  const text = new TextDecoder().decode(await readFile(path));
  try {
    return JSON.parse(text);
  } catch {
    throw new SyncFailure(`${what} is not valid JSON: it is cut off, or in another format`);
  }
}

/** A page can be tens of megabytes, so it is parsed on another thread. */
export async function outlinePage(order: OutlineOrder): Promise<PageOutline> {
  const worker = new Worker(new URL('./outline.worker.js', import.meta.url), { workerData: order });
  const [outline] = (await once(worker, 'message')) as [PageOutline | string];
  if (typeof outline === 'string') throw new SyncFailure(outline);
  return outline;
}
