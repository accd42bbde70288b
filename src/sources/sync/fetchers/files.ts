import type { Validators } from '../download/downloader.js';
import { failIfAny, type Fetcher } from '../sync-run.js';
import { FileFailures } from './file-failures.js';

/** Reading an unchanged file again now and then repairs a part that an import of an older file has replaced. */
const TRUSTED_DAYS = 7;

interface Checkpoint {
  readonly files: Record<string, Validators & { day: number }>;
  /** The parts that the source's one file or archive brought last time. */
  readonly parts?: readonly string[] | undefined;
}

/** One file or archive, or one file for each value of `{part}`. */
export const fetchFiles: Fetcher = async (run) => {
  const { subscription, kind, url, clock } = run.context;
  const kept = run.context.checkpoint as Checkpoint | undefined;
  const parts = url.includes('{part}') ? kind.parts : undefined;
  const day = clock.today();
  const files = new Map(Object.entries(kept?.files ?? {}));
  const failures = new FileFailures();

  for (const name of parts ?? [subscription.name]) {
    const held = files.get(name);
    const validators = held && Math.abs(day - held.day) < (kind.undated ? 1 : TRUSTED_DAYS) ? held : undefined;
    const address = new URL(url.replaceAll('{part}', name));
    const download = await failures.attempt(name, () => run.collect(address, name, { validators }));
    if (download && !download.unchanged) files.set(name, { ...download.validators, day });
    if (failures.shouldStop) break;
  }

  const isOneSnapshot = !parts && (subscription.mode ?? kind.mode) === 'snapshot';
  const former = run.context.formerCheckpoint as Checkpoint | undefined;
  const stored = await run.store(isOneSnapshot ? former?.parts : undefined);
  for (const name of stored.unreadable.keys()) files.delete(name);
  const checkpoint: Checkpoint = { files: Object.fromEntries(files), parts: isOneSnapshot ? stored.parts : undefined };
  await run.context.keepCheckpoint(checkpoint);
  failIfAny([...failures.causes, ...stored.unreadable.values()]);
};
