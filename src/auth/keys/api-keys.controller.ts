import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { Call, CurrentCall, Operation, PageCursors, PageQuery } from '../../platform/index.js';
import {
  ApiKey,
  Confirmation,
  CreatedKey,
  KeyChanges,
  KeyList,
  KeyPath,
  MachineToken,
  NewKey,
  TokenRequest,
} from './api-key.dto.js';
import { ApiKeyRepository } from './api-key.repository.js';
import { ApiKeys } from './api-keys.js';

@Controller('v2')
export class ApiKeysController {
  constructor(
    private readonly keys: ApiKeys,
    private readonly repository: ApiKeyRepository,
    private readonly cursors: PageCursors,
  ) {}

  @Post('auth/token')
  @Operation({ auth: 'apiKey', summary: 'Mint a machine token that lasts 30 minutes', reply: MachineToken })
  mintToken(@Body() { scopes }: TokenRequest, @CurrentCall() call: Call): Promise<MachineToken> {
    return this.keys.mintToken(call.caller, scopes);
  }

  @Post('api-keys')
  @Operation({ auth: 'consoleToken', summary: 'Create an API key', reply: CreatedKey, status: 201 })
  create(@Body() request: NewKey, @CurrentCall() call: Call): Promise<CreatedKey> {
    return this.keys.create(call, call.caller.userId, request);
  }

  @Get('api-keys')
  @Operation({ auth: 'consoleToken', summary: 'List your API keys, newest first', reply: KeyList })
  async list(@Query() page: PageQuery, @CurrentCall() call: Call): Promise<KeyList> {
    const { userId } = call.caller;
    const { rows, next_cursor } = await this.cursors.list(call, ['keys', userId], page, (range) =>
      this.repository.newestFirst(userId, range),
    );
    return { keys: rows, next_cursor };
  }

  @Patch('api-keys/:key_id')
  @Operation({ auth: 'consoleToken', summary: "Change a key's name or scopes", reply: ApiKey })
  change(@Param() { key_id }: KeyPath, @Body() changes: KeyChanges, @CurrentCall() call: Call): Promise<ApiKey> {
    return this.keys.change(call, key_id, changes);
  }

  @Delete('api-keys/:key_id')
  @Operation({ auth: 'consoleToken', summary: 'Revoke a key and the tokens minted from it', reply: Confirmation })
  async revoke(@Param() { key_id }: KeyPath, @CurrentCall() call: Call): Promise<Confirmation> {
    await this.keys.revoke(call, key_id);
    return { message: 'The key is revoked.' };
  }
}
