import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { AuditLog, Confirmation } from '../../auth/index.js';
import {
  ALLOWLIST,
  ALLOWLIST_TABLE,
  type AllowlistEntry,
  AllowlistRepository,
  isInForce,
  KnowledgeService,
  KnowledgeWriter,
  readAllowlistValue,
} from '../../knowledge/index.js';
import {
  ApiError,
  Call,
  Clock,
  CurrentCall,
  FOR_OPERATORS,
  invalidField,
  Operation,
  PageCursors,
  PageQuery,
} from '../../platform/index.js';
import {
  AllowlistAddition,
  AllowlistItem,
  AllowlistPage,
  AllowlistRemoval,
  AllowlistSelector,
} from './allowlist.dto.js';

@Controller('v2/admin/allowlist')
export class AllowlistController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly writer: KnowledgeWriter,
    private readonly cursors: PageCursors,
    private readonly audit: AuditLog,
    private readonly clock: Clock,
  ) {}

  @Get()
  @Operation({ ...FOR_OPERATORS, summary: 'The allowlist, in order of value', reply: AllowlistPage })
  async list(@Query() page: PageQuery, @CurrentCall() call: Call): Promise<AllowlistPage> {
    const { entries } = this.knowledge.inquiry(call).knowledge.view(ALLOWLIST);
    const { rows, next_cursor } = await this.cursors.list(call, 'allowlist', page, ({ after, count }) => {
      const start = after ?? 0;
      return Promise.resolve(
        entries
          .slice(start, start + count)
          .map((entry, index) => ({ ...this.present(entry), position: start + index + 1 })),
      );
    });
    return { entries: rows, next_cursor };
  }

  @Post()
  @Operation({
    ...FOR_OPERATORS,
    status: 201,
    summary: 'Hold a value, range or domain to be benign',
    description:
      'It is benign whatever lists it, and leaves the feed at the next publication. Adding a value again replaces its entry.',
    reply: AllowlistItem,
  })
  async add(
    @Body() { value, reason, expires_at }: AllowlistAddition,
    @CurrentCall() call: Call,
  ): Promise<AllowlistItem> {
    const entry = {
      value: normal(value, 'body'),
      reason,
      expiresAt: expires_at ? new Date(expires_at) : null,
      createdAt: this.clock.now(),
    };
    await this.change((repository, version) => repository.put(entry, version));
    await this.audit.record(call, { action: 'allowlist.add', target: entry.value, details: { reason, expires_at } });
    return this.present(entry);
  }

  @Delete()
  @Operation({
    ...FOR_OPERATORS,
    summary: 'Remove an entry from the allowlist',
    description: 'Give its `value` in the body or in the query string.',
    reply: Confirmation,
    errors: [404],
  })
  async remove(
    @Query() query: AllowlistSelector,
    @Body() body: AllowlistRemoval,
    @CurrentCall() call: Call,
  ): Promise<Confirmation> {
    const value = query.value === undefined ? normal(body.value ?? '', 'body') : normal(query.value, 'query');
    await this.change(async (repository, version) => {
      if (!(await repository.remove(value, version)))
        throw new ApiError('not_found', 'The allowlist has no such entry.');
    });
    await this.audit.record(call, { action: 'allowlist.remove', target: value, details: { reason: body.reason } });
    return { message: 'The entry is removed.' };
  }

  private async change(work: (repository: AllowlistRepository, version: number) => Promise<void>): Promise<void> {
    await this.writer.write((session) =>
      session.amend(ALLOWLIST_TABLE, (transaction, version) => work(new AllowlistRepository(transaction), version)),
    );
    await this.knowledge.refresh();
  }

  private present(entry: AllowlistEntry): AllowlistItem {
    return {
      value: entry.value,
      reason: entry.reason,
      expires_at: entry.expiresAt?.toISOString() ?? null,
      created_at: entry.createdAt.toISOString(),
      expired: !isInForce(entry, this.clock.now().getTime()),
    };
  }
}

function normal(value: string, place: 'body' | 'query'): string {
  const allowed = readAllowlistValue(value);
  if (allowed === undefined)
    throw invalidField(
      [place, 'value'],
      'Should be an address, domain, URL, hash, email address, CIDR range or *.domain',
    );
  return allowed;
}
