import { setTimeout as sleep } from 'node:timers/promises';
import { Body, Controller, Get, Module, Param, Post, Query } from '@nestjs/common';
import {
  AgentRequest,
  ApiError,
  BatchReply,
  BatchRequest,
  Call,
  CurrentCall,
  Flag,
  Integer,
  Operation,
  PageCursors,
  PageQuery,
  Reply,
  runBatch,
  Text,
} from '../../src/platform/index.js';

class EchoRequest extends AgentRequest {
  @Text({ required: true, min: 1, max: 20, example: 'hello' }) say!: string;
  @Integer({ min: 0, max: 5000, default: 0 }) wait_ms!: number;
}

@Reply()
class Echo {
  @Text() said!: string;
  @Text() step!: string;
  @Text({ optional: true }) next_cursor?: string;
}

class EchoBatch extends BatchRequest(EchoRequest) {}
class Echoes extends BatchReply(Echo) {}

class EchoPath {
  @Text({ required: true }) say!: string;
}

class EchoQuery extends PageQuery {
  @Flag({ default: false }) loud!: boolean;
}

const READ = { auth: 'apiKey', scope: 'read:resolution', summary: 'Echo' } as const;

/** Operations that exercise the pipeline without any knowledge. */
@Controller('v2/echo')
export class EchoController {
  calls = 0;
  /** The work waits for it. */
  onCall: (() => unknown) | undefined;

  constructor(private readonly cursors: PageCursors) {}

  @Post()
  @Operation({ ...READ, credits: 1, reply: Echo, tool: 'echo' })
  async echo(@Body() { say, wait_ms, agent_context }: EchoRequest, @CurrentCall() call: Call) {
    this.calls++;
    await this.onCall?.();
    if (wait_ms) await sleep(wait_ms);
    if (say === 'nobody') throw new ApiError('entity_not_resolved', 'Nobody has this name.');
    call.knowledgeVersion = 7;
    return { said: say, step: agent_context.step_id };
  }

  @Post('batch')
  @Operation({
    ...READ,
    scope: ['read:resolution', 'batch:resolution'],
    credits: '3 for each item',
    reply: Echoes,
    tool: 'echo_batch',
  })
  batch(@Body() request: EchoBatch, @CurrentCall() call: Call) {
    return runBatch(request, call, { credits: 3, answer: (item, itemCall) => this.echo(item, itemCall) });
  }

  @Get('undeclared')
  undeclared() {
    return { reached: true };
  }

  @Get(':say')
  @Operation({ ...READ, credits: 1, reply: Echo, agentHeaders: true, strictQuery: true, tool: 'get_echo' })
  async page(@Param() { say }: EchoPath, @Query() { loud, cursor }: EchoQuery, @CurrentCall() call: Call) {
    const page = await this.cursors.open<number>(call, say, cursor);
    const position = page.position ?? 0;
    return { said: loud ? say.toUpperCase() : say, step: String(position), next_cursor: page.next(position + 1) };
  }
}

@Module({ controllers: [EchoController] })
export class EchoModule {}
