import { Controller, Get, Query } from '@nestjs/common';
import { Call, CurrentCall, JsonText, Operation } from '../../platform/index.js';
import { FeedPage, FeedQuery } from '../feed.dto.js';
import { FeedService } from './feed.service.js';

@Controller()
export class FeedController {
  constructor(private readonly feed: FeedService) {}

  @Get('v2/ioc-feed')
  @Operation({
    auth: ['apiKey', 'machineToken'],
    scope: 'read:intel',
    feedAccess: true,
    credits: '1 credit for every 100 upserts on the page, rounded up. Removals and empty pages are free.',
    summary: 'Keep a local set of indicators in sync',
    description:
      'Without a cursor, a snapshot of the last daily publication begins; its cursor then continues into changes. ' +
      'Apply records by `id`, store `next_cursor` together with them, and go on while `has_more` is true. ' +
      'After any error keep the last cursor, except after a 410: then take a new snapshot.',
    reply: FeedPage,
    strictQuery: true,
    errors: [400, 410, 503],
  })
  async page(@Query() query: FeedQuery, @CurrentCall() call: Call): Promise<JsonText> {
    const { records, ...rest } = await this.feed.page(call.caller.accountId, query);
    call.credits = rest.credits_charged;
    return new JsonText(`{"records":${records},${JSON.stringify(rest).slice(1)}`);
  }
}
