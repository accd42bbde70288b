import { ReplicaRepository } from '../knowledge/index.js';
import { Database, withModules } from '../platform/index.js';
import { SubscriptionRepository, SyncModule, type SyncResult, Synchronizer, urlOf } from '../sources/index.js';
import { printable } from './printable.js';

const AT_ONCE = 3;

/** Returns the exit code. */
export async function syncSources(names: readonly string[], { json }: { json?: boolean }): Promise<number> {
  const results: SyncResult[] = [];
  let interrupted = false;
  await withModules([SyncModule], async (context) => {
    const live = (await context.get(SubscriptionRepository).all()).filter((source) => urlOf(source) !== undefined);
    const unknown = names.find((name) => !live.some((source) => source.name === name));
    if (unknown !== undefined)
      throw new Error(
        `"${printable(unknown)}" is no live source. These are: ${live
          .map(({ name }) => name)
          .sort()
          .join(', ')}`,
      );

    const queue = live.filter(({ name, enabled }) => (names.length > 0 ? names.includes(name) : enabled));
    const interrupt = (): void => {
      interrupted = true;
      queue.length = 0;
      context.get(Synchronizer).stop();
    };
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
    const work = async (): Promise<void> => {
      for (let source = queue.shift(); source; source = queue.shift()) {
        const result = await context.get(Synchronizer).syncNow(source.name);
        if (result) results.push(result);
        if (result && !json) console.log(describe(result));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (!interrupted) await new ReplicaRepository(context.get(Database)).untilServed();
  });
  if (interrupted) throw new Error('interrupted; the next sync goes on from what was stored');
  if (json) console.log(JSON.stringify({ sources: results }, null, 2));
  else if (results.length === 0) console.log('No source is enabled.');
  const failed = results.filter(({ error }) => error !== null).length;
  if (failed === 0) return 0;
  return failed < results.length ? 2 : 1;
}

function describe(result: SyncResult): string {
  const counts = (['added', 'changed', 'withdrawn', 'skipped'] as const)
    .filter((kind) => result[kind] > 0)
    .map((kind) => `${result[kind].toLocaleString('en-US')} ${kind}`);
  const outcome = [...counts, ...(result.error === null ? [] : [`failed: ${result.error}`])].join(', ') || 'up to date';
  return [`${result.source}: ${outcome}`, ...result.warnings.map((warning) => `  Warning: ${warning}`)]
    .map(printable)
    .join('\n');
}
