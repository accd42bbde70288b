import { FeedPublisher, FeedPublisherModule } from '../../ioc-feed/index.js';
import { withModules } from '../../platform/index.js';

export async function publishFeed({ json }: { json?: boolean }): Promise<void> {
  const startedAt = new Date(performance.timeOrigin);
  const publication = await withModules([FeedPublisherModule], (context) =>
    context.get(FeedPublisher).publish('system', startedAt),
  );
  const { number, cutoff, indicators, added, changed, removed } = publication;
  console.log(
    json
      ? JSON.stringify(publication)
      : `Publication ${number}, as of ${cutoff}: ${indicators} indicators (${added} added, ${changed} changed, ${removed} removed).`,
  );
}
