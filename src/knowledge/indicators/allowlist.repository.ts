import type { Queryable } from '../../platform/index.js';
import type { View } from '../snapshot/view.js';
import { visibleAt } from '../store/record-table.js';
import { Allowlist, type AllowlistEntry } from './allowlist.js';

export const ALLOWLIST_TABLE = 'allowlist';

export class AllowlistRepository {
  constructor(private readonly database: Queryable) {}

  entries(version: number): Promise<AllowlistEntry[]> {
    return this.database.query(
      `SELECT value, reason, expires_at AS "expiresAt", created_at AS "createdAt"
       FROM allowlist WHERE ${visibleAt('$1')} ORDER BY value`,
      [version],
    );
  }

  /** Replaces any entry of the same value. */
  async put({ value, reason, expiresAt, createdAt }: AllowlistEntry, version: number): Promise<void> {
    await this.remove(value, version);
    await this.database.query(
      'INSERT INTO allowlist (value, from_version, reason, expires_at, created_at) VALUES ($1, $2, $3, $4, $5)',
      [value, version, reason, expiresAt, createdAt],
    );
  }

  async remove(value: string, version: number): Promise<boolean> {
    const removed = await this.database.query(
      'UPDATE allowlist SET to_version = $2 WHERE value = $1 AND to_version IS NULL RETURNING value',
      [value, version],
    );
    return removed.length > 0;
  }
}

export const ALLOWLIST: View<Allowlist> = {
  name: 'allowlist',
  tables: [ALLOWLIST_TABLE],
  async build({ database, knowledge }) {
    return new Allowlist(await new AllowlistRepository(database).entries(knowledge.version));
  },
};
