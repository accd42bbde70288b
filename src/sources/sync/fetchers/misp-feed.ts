import { asObject } from '../../formats/reading/json-values.js';
import type { Validators } from '../download/downloader.js';
import { SyncFailure } from '../sync-failure.js';
import { failIfAny, type Fetcher } from '../sync-run.js';
import { FileFailures } from './file-failures.js';
import { readJson } from './read-json.js';

const EVENT_ID = /^[\w-]{1,64}$/;

interface Checkpoint {
  /** The manifest's, once every event that it names is stored. */
  readonly validators?: Validators | undefined;
  /** The manifest's timestamp of each stored event. */
  readonly events: Record<string, string>;
}

/** The events of a MISP feed whose timestamps have changed. One that leaves the manifest is not withdrawn. */
export const fetchMispFeed: Fetcher = async (run) => {
  const { limits, url } = run.context;
  const kept = run.context.checkpoint as Checkpoint | undefined;
  const manifest = await run.download(fileOfFeed(url, 'manifest.json'), 'feed-manifest', {
    validators: kept?.validators,
    maxBytes: limits.indexBytes,
  });
  if (manifest.unchanged) return;
  const listed = timestampsIn(await readJson(manifest, 'the manifest'));
  const held = new Map(Object.entries(kept?.events ?? {}).filter(([id, stamp]) => stamp && listed.get(id) === stamp));
  const failures = new FileFailures();
  const missing: string[] = [];
  let collected: string[] = [];

  const store = async (): Promise<void> => {
    const { unreadable } = await run.store();
    failures.causes.push(...unreadable.values());
    for (const id of collected) if (!unreadable.has(`${id}.json`)) held.set(id, listed.get(id) ?? '');
    collected = [];
    const validators = held.size === listed.size ? manifest.validators : undefined;
    await run.context.keepCheckpoint({ validators, events: Object.fromEntries(held) } satisfies Checkpoint);
  };

  for (const id of [...listed.keys()].filter((other) => !held.has(other))) {
    const name = `${id}.json`;
    await failures.attempt(name, async () => {
      try {
        await run.collect(fileOfFeed(url, name), name, { maxBytes: limits.pageBytes });
        collected.push(id);
      } catch (error) {
        if (!(error instanceof SyncFailure && error.reply.status === 404)) throw error;
        missing.push(id);
      }
    });
    if (failures.shouldStop) break;
    if (run.batchIsFull) await store();
  }
  await store();
  failIfAny(failures.causes);
  if (missing.length === 0) return;
  const complaint = `the manifest names ${missing.length} events that have no file (HTTP 404), such as ${missing[0]}`;
  if (held.size === 0) throw new SyncFailure(complaint);
  run.warnings.push(complaint);
};

/** The source's URL is the feed's folder or its manifest. */
function fileOfFeed(feed: string, name: string): URL {
  const url = new URL(feed);
  url.pathname = `${url.pathname.replace(/\/(?:manifest\.json)?$/, '')}/${name}`;
  return url;
}

function timestampsIn(manifest: unknown): Map<string, string> {
  // PHP writes an empty object as an empty array.
  const entries =
    Array.isArray(manifest) && manifest.length === 0 ? [] : Object.entries(asObject(manifest) ?? { '': 0 });
  const events = entries.filter(([id, event]) => EVENT_ID.test(id) && asObject(event));
  if (events.length < entries.length / 2)
    throw new SyncFailure('the manifest is in another format than that of a MISP feed');
  return new Map(events.map(([id, event]) => [id, JSON.stringify(asObject(event)?.timestamp) ?? '']));
}
