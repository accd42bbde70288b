import { Injectable } from '@nestjs/common';
import { Database, type Positioned, type Queryable, type RowRange } from '../../platform/index.js';
import type { Publication } from '../publication.js';

type PublicationRow = Omit<Publication, 'cutoff' | 'published_at'> & { cutoff: Date; published_at: Date };

@Injectable()
export class PublicationRepository {
  constructor(private readonly database: Database) {}

  async latest(): Promise<Publication | undefined> {
    return (await this.select('ORDER BY number DESC LIMIT 1'))[0];
  }

  /** That publication and all later ones, oldest first. */
  since(number: number): Promise<Publication[]> {
    return this.select('WHERE number >= $1 ORDER BY number', [number]);
  }

  async firstCutOffSince(time: Date): Promise<Publication | undefined> {
    return (await this.select('WHERE cutoff >= $1 ORDER BY number LIMIT 1', [time]))[0];
  }

  async newestFirst({ after, count }: RowRange): Promise<Positioned<Publication>[]> {
    const found = await this.select('WHERE $1::int IS NULL OR number < $1 ORDER BY number DESC LIMIT $2', [
      after,
      count,
    ]);
    return found.map((publication) => ({ ...publication, position: publication.number }));
  }

  /** From this moment the records written under its number are served. */
  async add(publication: Publication, within: Queryable): Promise<void> {
    await within.query(
      'INSERT INTO feed_publications SELECT * FROM json_populate_record(NULL::feed_publications, $1)',
      [JSON.stringify(publication)],
    );
  }

  private async select(clauses: string, params?: unknown[]): Promise<Publication[]> {
    const rows = await this.database.query<PublicationRow>(`SELECT * FROM feed_publications ${clauses}`, params);
    return rows.map((row) => ({
      ...row,
      cutoff: row.cutoff.toISOString(),
      published_at: row.published_at.toISOString(),
    }));
  }
}
