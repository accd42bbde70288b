import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import type { Request } from 'express';
import { Confirmation } from '../../auth/index.js';
import { Call, CurrentCall, FOR_OPERATORS, Operation } from '../../platform/index.js';
import { KIND_NAMES } from '../../sources/index.js';
import { SourceAdmin } from './source-admin.js';
import { SourceDirectory } from './source-directory.js';
import { SourceUploads } from './source-uploads.js';
import {
  NewSource,
  SourceChanges,
  SourceList,
  SourcePath,
  SourceStatus,
  UploadQuery,
  UploadReport,
} from './source.dto.js';

@Controller('v2/admin/sources')
export class SourcesController {
  constructor(
    private readonly directory: SourceDirectory,
    private readonly admin: SourceAdmin,
    private readonly uploads: SourceUploads,
  ) {}

  @Get()
  @Operation({ ...FOR_OPERATORS, summary: 'List sources, with their freshness and errors', reply: SourceList })
  async list(): Promise<SourceList> {
    return { sources: await this.directory.list(), kinds: KIND_NAMES };
  }

  @Post()
  @Operation({ ...FOR_OPERATORS, summary: 'Add a source', reply: SourceStatus, status: 201, errors: [409] })
  create(@Body() source: NewSource, @CurrentCall() call: Call): Promise<SourceStatus> {
    return this.admin.create(call, source);
  }

  @Get(':name')
  @Operation({ ...FOR_OPERATORS, summary: 'Get a source', reply: SourceStatus })
  get(@Param() { name }: SourcePath): Promise<SourceStatus> {
    return this.directory.get(name);
  }

  @Patch(':name')
  @Operation({ ...FOR_OPERATORS, summary: 'Change a source', reply: SourceStatus })
  change(
    @Param() { name }: SourcePath,
    @Body() changes: SourceChanges,
    @CurrentCall() call: Call,
  ): Promise<SourceStatus> {
    return this.admin.change(call, name, changes);
  }

  @Delete(':name')
  @Operation({ ...FOR_OPERATORS, summary: 'Delete a source, with its records', reply: Confirmation })
  async remove(@Param() { name }: SourcePath, @CurrentCall() call: Call): Promise<Confirmation> {
    await this.admin.remove(call, name);
    return { message: 'The source is deleted and its records are withdrawn.' };
  }

  @Post(':name/sync')
  @Operation({
    ...FOR_OPERATORS,
    summary: 'Start a sync of a source',
    description: 'Also of one that is disabled. Its status is `syncing` until the sync has ended.',
    reply: SourceStatus,
    status: 202,
    errors: [409],
  })
  sync(@Param() { name }: SourcePath, @CurrentCall() call: Call): Promise<SourceStatus> {
    return this.admin.requestSync(call, name);
  }

  @Post(':name/import')
  @Operation({
    ...FOR_OPERATORS,
    summary: 'Import a file into a source',
    description: 'The body is the file itself, which may be a .gz or .zip. It is being served when the reply is sent.',
    upload: 'application/octet-stream',
    reply: UploadReport,
  })
  upload(
    @Param() { name }: SourcePath,
    @Query() query: UploadQuery,
    @Req() request: Request,
    @CurrentCall() call: Call,
  ): Promise<UploadReport> {
    return this.uploads.import(call, name, query, request);
  }
}
