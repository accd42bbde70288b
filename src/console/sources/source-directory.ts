import { Injectable } from '@nestjs/common';
import { compareText } from '../../domain/index.js';
import { KnowledgeService, type SourceAge } from '../../knowledge/index.js';
import { ApiError, Clock, Settings } from '../../platform/index.js';
import {
  initialSource,
  intervalOf,
  kindOf,
  maskUrl,
  nextSyncAt,
  type Subscription,
  SubscriptionRepository,
  UNSUBSCRIBED,
  urlOf,
} from '../../sources/index.js';
import type { SourceStatus } from './source.dto.js';

export function noSuchSource(): ApiError {
  return new ApiError('not_found', 'There is no source of that name.');
}

/** Every source, whether it is downloaded, was imported from files, or both. */
@Injectable()
export class SourceDirectory {
  constructor(
    private readonly subscriptions: SubscriptionRepository,
    private readonly knowledge: KnowledgeService,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  async list(): Promise<SourceStatus[]> {
    const subscriptions = new Map((await this.subscriptions.all()).map((row) => [row.name, row]));
    // Second, so that a sync which is shown as ended is also being served.
    await this.knowledge.refresh();
    const { all } = this.knowledge.sourceAges({ knowledge: this.knowledge.current, day: this.clock.today() });
    const ages = new Map(all.map((age) => [age.source.name, age]));
    return [...new Set([...subscriptions.keys(), ...ages.keys()])]
      .sort(compareText)
      .map((name) => this.describe(subscriptions.get(name) ?? { ...UNSUBSCRIBED, name, id: '' }, ages.get(name)));
  }

  async find(name: string): Promise<SourceStatus | undefined> {
    return (await this.list()).find((source) => source.name === name);
  }

  async get(name: string): Promise<SourceStatus> {
    const source = await this.find(name);
    if (!source) throw noSuchSource();
    return source;
  }

  private describe(subscription: Subscription, age: SourceAge | undefined): SourceStatus {
    const { name, kind, enabled, last_attempt_at, last_success_at, failures, last_error, warnings } = subscription;
    const { trust, confidence, inFeed, maxTlp, publisher, licence, homepage } =
      age?.source ?? initialSource(subscription);
    const url = urlOf(subscription);
    const dueAt = this.settings.sync === 'on' ? nextSyncAt(subscription) : undefined;
    const records = Object.values(age?.counts ?? {}).reduce((sum, count) => sum + count, 0);
    return {
      name,
      kind,
      url: url === undefined ? null : maskUrl(url).masked,
      enabled,
      mode: subscription.mode ?? kindOf(subscription).mode ?? null,
      interval: kind === 'file' ? null : intervalOf(subscription),
      trust,
      confidence,
      in_feed: inFeed,
      max_tlp: maxTlp,
      has_credentials: subscription.credentials !== null,
      publisher,
      licence,
      homepage,
      status: statusOf(subscription, age),
      counts: { records, ...age?.counts },
      as_of: age?.asOf ?? null,
      imported_at: age?.importedAt ?? null,
      last_attempt_at,
      last_success_at,
      next_sync_at: dueAt ? new Date(Math.max(dueAt.getTime(), this.clock.realMs())) : null,
      failures,
      last_error,
      warnings,
    };
  }
}

function statusOf(
  { running, requests, failures, last_success_at }: Subscription,
  age?: SourceAge,
): SourceStatus['status'] {
  if (running || requests > 0) return 'syncing';
  if (failures > 0) return 'error';
  if (age?.stale) return 'stale';
  return (last_success_at ?? age?.importedAt) ? 'ok' : 'empty';
}
