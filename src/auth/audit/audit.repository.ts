import { Injectable } from '@nestjs/common';
import {
  Database,
  OpenObject,
  type Positioned,
  type Queryable,
  Reply,
  type RowRange,
  Text,
  Timestamp,
} from '../../platform/index.js';

@Reply()
export class AuditEntry {
  @Timestamp() at!: Date;
  @Text({ description: "A user's email address, or `system` for the command line and start-up." }) actor!: string;
  @Text({ example: 'key.create' }) action!: string;
  @Text({ description: 'The id or name of what was changed.' }) target!: string;
  @OpenObject() details!: object;
  @Text({ nullable: true }) request_id!: string | null;
}

@Injectable()
export class AuditRepository {
  constructor(private readonly database: Database) {}

  async add(entry: Omit<AuditEntry, 'at'>, within: Queryable = this.database): Promise<void> {
    await within.query(
      'INSERT INTO audit_log (actor, action, target, details, request_id) VALUES ($1, $2, $3, $4, $5)',
      [entry.actor, entry.action, entry.target, JSON.stringify(entry.details), entry.request_id],
    );
  }

  newestFirst({ after, count }: RowRange): Promise<Positioned<AuditEntry>[]> {
    return this.database.query(
      'SELECT * FROM audit_log WHERE $1::bigint IS NULL OR position < $1 ORDER BY position DESC LIMIT $2',
      [after, count],
    );
  }
}
