import { Global, Module } from '@nestjs/common';
import { INDICATOR_PROVIDERS } from './indicators/index.js';
import { KnowledgeService } from './knowledge.service.js';
import { REPORT_PROVIDERS } from './reports/index.js';
import { RULE_PROVIDERS } from './rules/index.js';
import { SnapshotPages } from './snapshot-pages.js';
import { KnowledgeWriter } from './store/knowledge-writer.js';
import { VULNERABILITY_PROVIDERS } from './vulnerabilities/index.js';

const providers = [
  KnowledgeService,
  KnowledgeWriter,
  SnapshotPages,
  ...INDICATOR_PROVIDERS,
  ...VULNERABILITY_PROVIDERS,
  ...REPORT_PROVIDERS,
  ...RULE_PROVIDERS,
];

@Global()
@Module({ providers, exports: providers })
export class KnowledgeModule {}
