import { Injectable } from '@nestjs/common';
import { KnowledgeService } from '../../knowledge/index.js';
import { Clock, Metrics } from '../../platform/index.js';
import { SubscriptionRepository } from './subscription.repository.js';

@Injectable()
export class SourceGauges {
  constructor(metrics: Metrics, knowledge: KnowledgeService, subscriptions: SubscriptionRepository, clock: Clock) {
    metrics.gauge('tis_source_age_seconds', "Age of a source's newest data", ['source'], () =>
      knowledge
        .sourceAges({ knowledge: knowledge.current, day: clock.today() })
        .all.flatMap(({ source, asOf }) =>
          asOf === undefined
            ? []
            : { labels: { source: source.name }, value: Math.max(0, clock.now().getTime() - Date.parse(asOf)) / 1000 },
        ),
    );
    metrics.gauge('tis_source_sync_failures', 'Failed syncs in a row of an enabled source', ['source'], async () =>
      (await subscriptions.all())
        .filter(({ enabled }) => enabled)
        .map(({ name, failures }) => ({ labels: { source: name }, value: failures })),
    );
  }
}
