import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { AuditLog } from '../../auth/index.js';
import { KnowledgeService, KnowledgeWriter, SETTINGS, STARTER_SOURCE } from '../../knowledge/index.js';
import { ApiError, type Call, Clock, Database, invalidField, type Queryable } from '../../platform/index.js';
import {
  initialSource,
  maskUrl,
  SOURCE_NAME,
  SubscriptionRepository,
  type SubscriptionSettings,
  SyncScheduler,
  UNSUBSCRIBED,
  urlOf,
} from '../../sources/index.js';
import { settingsIn, subscriptionChangesIn } from './read-changes.js';
import { SourceDirectory } from './source-directory.js';
import type { NewSource, SourceChanges, SourceStatus } from './source.dto.js';

const nameTaken = (): ApiError => new ApiError('conflict', 'There is already a source of that name.');

/** Each change is committed with its audit entry, and is being served by the time of the reply. */
@Injectable()
export class SourceAdmin {
  constructor(
    private readonly directory: SourceDirectory,
    private readonly subscriptions: SubscriptionRepository,
    private readonly scheduler: SyncScheduler,
    private readonly writer: KnowledgeWriter,
    private readonly knowledge: KnowledgeService,
    private readonly audit: AuditLog,
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async create(call: Call, { name, ...request }: NewSource): Promise<SourceStatus> {
    if (!SOURCE_NAME.test(name) || name === STARTER_SOURCE)
      throw invalidField(
        ['body', 'name'],
        `Should be letters, digits, dots, underscores and single hyphens, and not "${STARTER_SOURCE}"`,
      );
    const given = subscriptionChangesIn(request, UNSUBSCRIBED);
    const changes = { enabled: urlOf({ ...UNSUBSCRIBED, ...given }) !== undefined, ...given };
    if (await this.directory.find(name)) throw nameTaken();
    await this.save(name, changes.kind ?? 'file', request, async (transaction) => {
      if (!(await this.subscriptions.add(name, transaction))) throw nameTaken();
      await this.subscriptions.change(name, changes, transaction);
      await this.record(call, 'source.create', name, request, transaction);
    });
    return this.directory.get(name);
  }

  async change(call: Call, name: string, request: SourceChanges): Promise<SourceStatus> {
    await this.directory.get(name);
    const held = (await this.subscriptions.find(name)) ?? UNSUBSCRIBED;
    const changes = subscriptionChangesIn(request, held);
    const readsAnew = (['kind', 'url', 'credentials'] as const).some(
      (field) => changes[field] !== undefined && !isDeepStrictEqual(changes[field], held[field]),
    );
    await this.save(name, changes.kind ?? held.kind, request, async (transaction) => {
      await this.subscriptions.add(name, transaction);
      await this.subscriptions.change(name, changes, transaction);
      if (readsAnew) await this.subscriptions.makeDue(name, this.clock.realNow(), transaction);
      await this.record(call, 'source.change', name, request, transaction);
    });
    return this.directory.get(name);
  }

  /** Withdraws all its records. */
  async remove(call: Call, name: string): Promise<void> {
    await this.directory.get(name);
    await this.writer.write(async (session) => {
      await session.removeSource(name);
      session.amend('subscriptions', async (transaction) => {
        await this.subscriptions.remove(name, transaction);
        await this.audit.record(call, { action: 'source.delete', target: name }, transaction);
      });
    });
    await this.knowledge.refresh();
  }

  async requestSync(call: Call, name: string): Promise<SourceStatus> {
    const source = await this.directory.get(name);
    if (source.url === null)
      throw new ApiError('conflict', 'The source has no URL to sync from. Upload a file instead.');
    await this.audit.commit(call, { action: 'source.sync', target: name }, (transaction) =>
      this.subscriptions.request(name, transaction),
    );
    this.scheduler.wake();
    return { ...source, status: 'syncing' };
  }

  /** Only a request with settings that bear on answers waits for the knowledge writer. */
  private async save(
    name: string,
    kind: SubscriptionSettings['kind'],
    request: SourceChanges,
    work: (transaction: Queryable) => Promise<void>,
  ): Promise<void> {
    const settings = settingsIn(request);
    if (Object.keys(settings).length === 0) return this.database.transaction(work);
    await this.writer.write(async (session) => {
      const held = session.sources.get(name) ?? initialSource({ name, kind });
      const source = { ...held, ...settings };
      if (isDeepStrictEqual(source, held)) return this.database.transaction(work);
      session.putSource(source);
      session.amend(SETTINGS, work);
    });
  }

  private record(call: Call, action: string, name: string, request: SourceChanges, within: Queryable): Promise<void> {
    const { url, credentials, ...plain } = request;
    const details = {
      ...plain,
      url: url && maskUrl(url.trim()).masked,
      credentials: credentials === undefined ? undefined : credentials === null ? 'cleared' : 'set',
    };
    return this.audit.record(call, { action, target: name, details }, within);
  }
}
