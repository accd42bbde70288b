import { Module } from '@nestjs/common';
import { ScheduledSyncModule } from '../../sources/index.js';
import { SourceAdmin } from './source-admin.js';
import { SourceDirectory } from './source-directory.js';
import { SourceUploads } from './source-uploads.js';
import { SourcesController } from './sources.controller.js';

@Module({
  imports: [ScheduledSyncModule],
  controllers: [SourcesController],
  providers: [SourceDirectory, SourceAdmin, SourceUploads],
})
export class ConsoleSourcesModule {}
