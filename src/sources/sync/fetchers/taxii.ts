import { SyncFailure } from '../sync-failure.js';
import type { Fetcher } from '../sync-run.js';
import { LoopGuard, withQuery } from './paging.js';
import { outlinePage, type PageOutline } from './read-json.js';

const MEDIA_TYPE = 'application/taxii+json;version=2.1';
const PAGE_SIZE = 1000;
const ENVELOPE_FIELDS = ['objects', 'more', 'next'];

interface Checkpoint {
  /** A value of X-TAXII-Date-Added-Last, verbatim. */
  readonly addedAfter: string | undefined;
  /** A server sends a TLP marking once, and objects refer to it ever after. */
  readonly markings: PageOutline['markings'];
}

/** What a TAXII 2.1 collection has gained since the last sync. */
export const fetchTaxii: Fetcher = async (run) => {
  const { limits, url: collection } = run.context;
  const objects = new URL(collection);
  objects.pathname = objects.pathname.replace(/(?:\/objects)?\/?$/, '/objects/');
  const limit = objects.searchParams.get('limit') ?? PAGE_SIZE;
  const guard = new LoopGuard(limits.pages);

  let { addedAfter, markings } = (run.context.checkpoint as Checkpoint | undefined) ?? {};
  let next: string | undefined;
  let newest = addedAfter;
  // The next page may hold more objects added at `newest`, so until the end only the time before it is safe to keep.
  let complete = addedAfter;
  for (let more = true; more;) {
    const url = withQuery(objects, { added_after: addedAfter, limit, next });
    guard.beforeRequest(url);
    const name = `page-${guard.pages}.json`;
    const download = await run.collect(url, name, { accept: MEDIA_TYPE, maxBytes: limits.pageBytes });
    const page = await outlinePage({ path: download.path, list: 'objects', markings });
    ({ markings } = page);
    if (page.names.length > 0 && !page.names.some((field) => ENVELOPE_FIELDS.includes(field)))
      throw new SyncFailure(
        'the reply is in another format than a TAXII 2.1 envelope: is the URL that of a collection?',
      );
    guard.afterPage(page);

    const addedLast = download.header('x-taxii-date-added-last');
    if (page.count === 0) await run.discard(name);
    else if (addedLast && addedLast !== newest) [complete, newest] = [newest, addedLast];
    more = page.fields.more === true;
    next = cursorOf(page.fields.next);
    if (more && next === undefined) {
      if (!addedLast) throw new SyncFailure('the server says that there is more, but gives no way to page on');
      addedAfter = addedLast;
    }
    if (!more || run.batchIsFull) {
      await run.storeAll();
      await run.context.keepCheckpoint({ addedAfter: more ? complete : newest, markings } satisfies Checkpoint);
    }
  }
};

function cursorOf(next: unknown): string | undefined {
  return typeof next === 'number' || (typeof next === 'string' && next !== '') ? String(next) : undefined;
}
