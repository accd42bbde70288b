import { Module } from '@nestjs/common';
import { ScheduleModule } from '@nestjs/schedule';
import { AssessmentsModule } from './assessments/index.js';
import { AuthModule } from './auth/index.js';
import { BillingModule } from './billing/index.js';
import {
  AllowlistModule,
  ConsoleAccountsModule,
  ConsoleOidcModule,
  ConsoleSourcesModule,
  ConsoleWebModule,
} from './console/index.js';
import { EvidenceModule } from './evidence/index.js';
import { HuntModule } from './hunt/index.js';
import { IntelModule } from './intel/index.js';
import { InvestigationsModule } from './investigations/index.js';
import { IocFeedModule } from './ioc-feed/index.js';
import { KnowledgeModule } from './knowledge/index.js';
import { McpModule } from './mcp/index.js';
import { OperationsModule } from './platform/index.js';
import { PrioritizeModule } from './prioritize/index.js';
import { RelationshipsModule } from './relationships/index.js';
import { ResolutionModule } from './resolution/index.js';
import { SourcesModule } from './sources/index.js';

@Module({
  imports: [
    ScheduleModule.forRoot(),
    OperationsModule,
    KnowledgeModule,
    SourcesModule,
    AuthModule,
    BillingModule,
    ResolutionModule,
    IntelModule,
    EvidenceModule,
    RelationshipsModule,
    AssessmentsModule,
    PrioritizeModule,
    HuntModule,
    InvestigationsModule,
    IocFeedModule,
    ConsoleAccountsModule,
    ConsoleOidcModule,
    ConsoleSourcesModule,
    AllowlistModule,
    ConsoleWebModule,
    McpModule,
  ],
})
export class AppModule {}
