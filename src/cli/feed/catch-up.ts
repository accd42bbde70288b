import type { FeedPage } from '../../ioc-feed/index.js';
import type { Dataset, Selection } from './dataset.js';
import { type FeedClient, Refusal } from './feed-client.js';

/** Each snapshot is paid for, so a server that keeps expiring cursors isn't followed for ever. */
const MOST_RESTARTS = 2;

interface CatchUpOptions {
  readonly selection: Selection;
  readonly newSnapshot?: boolean;
  readonly notify: (message: string) => void;
}

export interface Received {
  upserts: number;
  removals: number;
  credits: number;
}

/** Applies pages until the dataset equals the latest publication. */
export async function catchUp(
  client: FeedClient,
  dataset: Dataset,
  { selection, newSnapshot, notify }: CatchUpOptions,
): Promise<Received> {
  const received = { upserts: 0, removals: 0, credits: 0 };
  let cursor = newSnapshot ? undefined : dataset.checkpoint?.cursor;
  for (let restarts = 0; ;) {
    let page: FeedPage;
    try {
      page = await client.page(cursor ? { cursor } : selection);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === 'invalid_cursor') error.message += ' If the key and URL are right, add --new-snapshot.';
      if (error.status !== 410 || ++restarts > MOST_RESTARTS) throw error;
      notify('The cursor has expired. Taking a new snapshot; the dataset stays as it is until that is complete.');
      cursor = undefined;
      continue;
    }
    if (!cursor) await dataset.beginSnapshot();
    await dataset.apply(page, selection);
    for (const { operation } of page.records) received[operation === 'upsert' ? 'upserts' : 'removals']++;
    received.credits += page.credits_charged;
    // A snapshot that was resumed may be days old, so its changes are asked for too.
    if (!page.has_more && page.mode === 'incremental') return received;
    cursor = page.next_cursor;
  }
}
