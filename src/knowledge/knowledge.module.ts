import { Global, Module } from '@nestjs/common';
import { INDICATOR_PROVIDERS } from './indicators/index.js';
import { KnowledgeService } from './knowledge.service.js';
import { SnapshotPages } from './snapshot-pages.js';
import { KnowledgeWriter } from './store/knowledge-writer.js';
import { VULNERABILITY_PROVIDERS } from './vulnerabilities/index.js';

const providers = [
  KnowledgeService,
  KnowledgeWriter,
  SnapshotPages,
  ...INDICATOR_PROVIDERS,
  ...VULNERABILITY_PROVIDERS,
];

@Global()
@Module({ providers, exports: providers })
export class KnowledgeModule {}
