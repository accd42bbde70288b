import { mkdir } from 'node:fs/promises';
import { printable } from '../printable.js';
import { RemoteServer } from '../remote-server.js';
import { catchUp } from './catch-up.js';
import { Dataset, type Selection } from './dataset.js';
import { FeedClient } from './feed-client.js';
import { withFolderLock } from './folder-lock.js';
import { type Format, writeOutputs } from './outputs.js';

export interface PullFlags {
  url: string;
  format: Format[];
  exclude?: string;
  minConfidence?: number;
  maxConfidence?: number;
  newSnapshot?: boolean;
  limit: number;
  wait: number;
}

export async function pullFeed(folder: string, flags: PullFlags): Promise<void> {
  const server = new RemoteServer(flags.url);
  const isExcluded = flags.exclude ? await (await import('./exclusions.js')).readExclusions(flags.exclude) : undefined;
  const notify = (message: string): void => console.error(printable(message));
  const client = new FeedClient({ server, limit: flags.limit, patienceSeconds: flags.wait, notify });

  await mkdir(folder, { recursive: true });
  await withFolderLock(folder, async () => {
    const dataset = await Dataset.open(folder);
    const selection = selectionFor(dataset, flags);
    try {
      const { upserts, removals, credits } = await catchUp(client, dataset, { ...flags, selection, notify });
      console.log(`Received ${upserts} upserts and ${removals} removals for ${credits} credits.`);
    } finally {
      // Also after a failure: a new exclusion must take effect while the server is down.
      if (dataset.asOf) {
        await dataset.compact();
        const { written, excluded } = await writeOutputs(dataset.indicators(), folder, flags.format, isExcluded);
        const leftOut = isExcluded ? `, leaving out ${excluded}` : '';
        console.log(printable(`Wrote ${written} indicators as of ${dataset.asOf} to ${folder}${leftOut}.`));
      }
    }
  });
}

/** Bounds that are left out stay as they were, so that forgetting them neither widens a blocklist nor costs credits. */
function selectionFor({ checkpoint }: Dataset, { minConfidence, maxConfidence, newSnapshot }: PullFlags): Selection {
  const given = { min_confidence: minConfidence, max_confidence: maxConfidence };
  if (!checkpoint || newSnapshot) return given;
  const held = checkpoint.selection;
  const differs = (bound: keyof Selection): boolean => given[bound] !== undefined && given[bound] !== held[bound];
  if (differs('min_confidence') || differs('max_confidence')) {
    throw new Error('The folder was pulled with other confidence bounds. Add --new-snapshot to change them.');
  }
  return held;
}
