import { Injectable } from '@nestjs/common';
import { Database, type Lease } from '../../platform/index.js';
import type { Upsert } from '../feed.dto.js';
import { queryAlongIndexes } from './along-indexes.js';

export interface Change {
  readonly id: string;
  /** Undefined for a removal. */
  readonly upsert: Upsert | undefined;
  /** What the last publication holds; undefined for an addition. */
  readonly held: Upsert | undefined;
}

const ROWS_A_STATEMENT = 1000;

/** Writes the next publication's records, which nobody sees until it is added. Each statement checks the lease. */
@Injectable()
export class DraftRepository {
  constructor(private readonly database: Database) {}

  /** The changes are in id order. */
  async write(publication: number, changes: readonly Change[], lease: Lease): Promise<void> {
    const superseded = changes.filter(({ held }) => held).map(({ id }) => id);
    if (superseded.length > 0) {
      await queryAlongIndexes(
        this.database,
        `UPDATE feed_records SET superseded_in = $1
         WHERE id = ANY($2) AND superseded_in IS NULL AND (SELECT renew_lease($3))`,
        [publication, superseded, lease.holder],
      );
    }
    // JSON holds no bare line break, so lines carry it without the cost of an array's quoting.
    await this.database.query(
      `INSERT INTO feed_records (publication, superseded_in, id, confidence, previous_confidence, upsert_json)
       SELECT $1::int, CASE WHEN json IS NULL THEN $1::int END, id, confidence, previous, json
       FROM unnest($2::text[], $3::float8[], $4::float8[], string_to_array($5, E'\\n', ''))
         AS change (id, confidence, previous, json)
       WHERE (SELECT renew_lease($6))`,
      [
        publication,
        changes.map(({ id }) => id),
        changes.map(({ upsert }) => upsert?.confidence),
        changes.map(({ held }) => held?.confidence),
        changes.map(({ upsert }) => (upsert ? JSON.stringify(upsert) : '')).join('\n'),
        lease.holder,
      ],
    );
  }

  /** Takes back what a publisher that died wrote above the last publication. */
  async undoAbove(publication: number, lease: Lease): Promise<void> {
    await this.inBatches('DELETE FROM feed_records', 'publication', '>', publication, lease);
    await this.inBatches('UPDATE feed_records SET superseded_in = NULL', 'superseded_in', '>', publication, lease);
  }

  /** Deletes what only publications before this one need. */
  pruneBefore(publication: number, lease: Lease): Promise<void> {
    return this.inBatches('DELETE FROM feed_records', 'superseded_in', '<=', publication, lease);
  }

  private async inBatches(
    action: string,
    column: 'publication' | 'superseded_in',
    comparison: '>' | '<=',
    publication: number,
    lease: Lease,
  ): Promise<void> {
    let done: unknown[];
    do {
      done = await queryAlongIndexes(
        this.database,
        `${action} WHERE (SELECT renew_lease($2)) AND ctid = ANY(ARRAY(
           SELECT ctid FROM feed_records WHERE ${column} ${comparison} $1 ORDER BY ${column} LIMIT ${ROWS_A_STATEMENT}))
         RETURNING 1`,
        [publication, lease.holder],
      );
    } while (done.length === ROWS_A_STATEMENT);
  }
}
