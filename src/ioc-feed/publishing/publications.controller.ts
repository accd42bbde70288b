import { Controller, Get, Post, Query } from '@nestjs/common';
import {
  Call,
  CurrentCall,
  FOR_OPERATORS,
  List,
  Operation,
  PageCursors,
  PageQuery,
  PageReply,
} from '../../platform/index.js';
import { Publication } from '../publication.js';
import { PublicationRepository } from '../store/publication.repository.js';
import { FeedPublisher } from './feed-publisher.js';

class PublicationList extends PageReply {
  @List(Publication) publications!: Publication[];
}

@Controller('v2/admin/feed/publications')
export class PublicationsController {
  constructor(
    private readonly publisher: FeedPublisher,
    private readonly publications: PublicationRepository,
    private readonly cursors: PageCursors,
  ) {}

  @Get()
  @Operation({ ...FOR_OPERATORS, summary: "List the feed's publications, newest first", reply: PublicationList })
  async list(@Query() page: PageQuery, @CurrentCall() call: Call): Promise<PublicationList> {
    const { rows, next_cursor } = await this.cursors.list(call, 'publications', page, (range) =>
      this.publications.newestFirst(range),
    );
    return { publications: rows, next_cursor };
  }

  @Post()
  @Operation({
    ...FOR_OPERATORS,
    summary: 'Publish the feed now',
    description:
      'Answers once the publication is served. ' +
      'A 409 means that no source has `in_feed` yet, or that the clock is before the last cutoff.',
    reply: Publication,
    status: 201,
    errors: [409],
  })
  publish(@CurrentCall() call: Call): Promise<Publication> {
    return this.publisher.publish(call);
  }
}
