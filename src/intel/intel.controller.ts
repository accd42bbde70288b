import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../knowledge/index.js';
import { Call, CurrentCall, Operation } from '../platform/index.js';
import { ExtractionReply, ExtractionRequest } from './extraction/extraction.dto.js';
import { ExtractionService } from './extraction/extraction.service.js';
import { IntelSearchReply, IntelSearchRequest } from './search/intel-search.dto.js';
import { IntelSearchService } from './search/intel-search.service.js';

@Controller()
export class IntelController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly intelSearch: IntelSearchService,
    private readonly extraction: ExtractionService,
  ) {}

  @Post('v2/intel-search')
  @Operation({
    auth: 'apiKey',
    scope: 'read:intel',
    credits: 4,
    summary: 'Search reports',
    description:
      "Finds reports by words and by entities, under any of an entity's names. The default window is 30 days.",
    reply: IntelSearchReply,
    tool: 'intel_search',
  })
  search(@Body() request: IntelSearchRequest, @CurrentCall() call: Call): Promise<IntelSearchReply> {
    return this.intelSearch.search(request, this.knowledge.inquiry(call));
  }

  @Post('v2/extractions')
  @Operation({
    auth: 'apiKey',
    scope: 'read:resolution',
    credits: 4,
    summary: 'Extract entities from a text',
    description:
      'Finds indicators, defanged or not, CVE and ATT&CK ids, actors, malware, campaigns, sectors and countries.',
    reply: ExtractionReply,
    tool: 'extract_entities',
  })
  extract(@Body() request: ExtractionRequest, @CurrentCall() call: Call): Promise<ExtractionReply> {
    return this.extraction.extract(request, this.knowledge.inquiry(call));
  }
}
