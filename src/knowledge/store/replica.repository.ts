import { setTimeout as sleep } from 'node:timers/promises';
import type { Queryable } from '../../platform/index.js';

const ASK_EVERY_MS = 25;
/** A replica that is behind reports at every poll, so one that is silent for this long is gone. */
const SILENCE_MS = 2_000;
const PATIENCE_MS = 60_000;

/** Which knowledge version each running server serves. Compiling takes seconds, and a command that imports waits for it. */
export class ReplicaRepository {
  constructor(private readonly database: Queryable) {}

  async report(id: string, version: number): Promise<void> {
    await this.database.query(
      `INSERT INTO replicas VALUES ($1, $2, clock_timestamp()) ON CONFLICT (id) DO UPDATE
       SET knowledge_version = greatest(replicas.knowledge_version, $2), heard_at = excluded.heard_at`,
      [id, version],
    );
  }

  async remove(id: string): Promise<void> {
    await this.database.query('DELETE FROM replicas WHERE id = $1', [id]);
  }

  /** Resolves once the running servers, if there are any, serve what was committed before this call. */
  async untilServed(): Promise<void> {
    const startedAt = performance.now();
    const [current] = await this.database.query<{ version: number }>(
      'SELECT knowledge_version AS version FROM service_state',
    );
    for (let waitedMs = 0; waitedMs < PATIENCE_MS; waitedMs = performance.now() - startedAt) {
      const behind = await this.database.query(
        `WITH gone AS (
           DELETE FROM replicas WHERE $2 AND knowledge_version < $1 AND heard_at < clock_timestamp() - $3::interval)
         SELECT FROM replicas WHERE knowledge_version < $1`,
        [current?.version, waitedMs > SILENCE_MS, `${SILENCE_MS} ms`],
      );
      if (behind.length === 0) return;
      await sleep(ASK_EVERY_MS);
    }
  }
}
