import { Controller, Get, Post, Query } from '@nestjs/common';
import { AuditEntry, AuditLog, AuditRepository, Confirmation } from '../../auth/index.js';
import {
  Call,
  CurrentCall,
  FOR_OPERATORS,
  List,
  Operation,
  PageCursors,
  PageQuery,
  PageReply,
  Signer,
} from '../../platform/index.js';

class AuditPage extends PageReply {
  @List(AuditEntry) entries!: AuditEntry[];
}

@Controller('v2/admin')
export class InstallationController {
  constructor(
    private readonly audit: AuditLog,
    private readonly auditRepository: AuditRepository,
    private readonly signer: Signer,
    private readonly cursors: PageCursors,
  ) {}

  @Get('audit')
  @Operation({ ...FOR_OPERATORS, summary: 'The audit log, newest first', reply: AuditPage })
  async auditLog(@Query() page: PageQuery, @CurrentCall() call: Call): Promise<AuditPage> {
    const { rows, next_cursor } = await this.cursors.list(call, 'audit', page, (range) =>
      this.auditRepository.newestFirst(range),
    );
    return { entries: rows, next_cursor };
  }

  @Post('signing-keys/rotate')
  @Operation({
    ...FOR_OPERATORS,
    summary: 'Replace the key that signs cursors',
    description: 'Every cursor ends, so feed consumers download a new snapshot. Keys and tokens keep working.',
    reply: Confirmation,
  })
  async rotate(@CurrentCall() call: Call): Promise<Confirmation> {
    const keyId = await this.signer.rotate();
    await this.audit.record(call, { action: 'signing_key.rotate', target: String(keyId) });
    return { message: 'The signing key is replaced.' };
  }
}
