import { Injectable } from '@nestjs/common';
import { Clock } from '../clock.js';
import { Integer, Reply, Text } from '../dto/index.js';
import { ApiError } from '../errors.js';
import type { Call } from '../operations/call.js';
import { Signer } from './signer.js';

export const PAGE_CURSOR_LIFETIME_MS = 10 * 60_000;
export const MAX_PAGE_CURSOR_LENGTH = 512;

export class PageQuery {
  @Integer({ min: 1, max: 1000, default: 100 }) limit!: number;
  @Text({ max: MAX_PAGE_CURSOR_LENGTH, description: 'The `next_cursor` of the page before.' }) cursor?: string;
}

@Reply()
export class PageReply {
  @Text({ nullable: true }) next_cursor!: string | null;
}

export type Positioned<Row> = Row & { position: number };

export interface RowRange {
  after: number | null;
  count: number;
}

export interface Page<Position> {
  /** Where the last page stopped; undefined on the first. */
  position: Position | undefined;
  /** The cursor of the next page. A position's JSON must stay under 300 bytes. */
  next(position: Position): string;
}

/** Cursors that last ten minutes from their first page, tied to the account and to the request's inputs. */
@Injectable()
export class PageCursors {
  constructor(
    private readonly signer: Signer,
    private readonly clock: Clock,
  ) {}

  /** `inputs` is any JSON that names the operation and everything but the page size that shapes its results. */
  async open<Position>(call: Call, inputs: unknown, cursor: string | undefined): Promise<Page<Position>> {
    const binding = ['page', call.caller.accountId, inputs];
    let expiresAt = this.clock.realMs() + PAGE_CURSOR_LIFETIME_MS;
    let position: Position | undefined;
    if (cursor) {
      const { payload, retired } = await this.signer.verify<[number, Position]>(binding, cursor);
      [expiresAt, position] = payload;
      if (retired || expiresAt < this.clock.realMs()) {
        throw new ApiError('cursor_expired', 'The cursor has expired. Start again without one.');
      }
    }
    return { position, next: (next) => this.signer.sign(binding, [expiresAt, next]) };
  }

  /** One page of a table. `read` gives the rows that follow a position, or the first rows. */
  async list<Row>(
    call: Call,
    inputs: unknown,
    { limit, cursor }: PageQuery,
    read: (range: RowRange) => Promise<Positioned<Row>[]>,
  ): Promise<{ rows: Row[]; next_cursor: string | null }> {
    const page = await this.open<number>(call, inputs, cursor);
    const found = await read({ after: page.position ?? null, count: limit + 1 });
    const last = found.length > limit ? found[limit - 1] : undefined;
    return {
      rows: found.slice(0, limit).map((row) => ({ ...row, position: undefined })),
      next_cursor: last ? page.next(last.position) : null,
    };
  }
}
