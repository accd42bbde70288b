import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Day } from '../domain/index.js';
import {
  ApiError,
  type Call,
  Clock,
  Database,
  Foreground,
  Logger,
  Readiness,
  ServiceState,
} from '../platform/index.js';
import { GRAPH } from './graph/graph.view.js';
import { INDICATOR_VIEWS } from './indicators/index.js';
import type { KnowledgeMetadata } from './knowledge-metadata.dto.js';
import { REPORT_VIEWS } from './reports/index.js';
import { RULE_VIEWS } from './rules/index.js';
import type { Inquiry } from './snapshot/inquiry.js';
import type { Knowledge } from './snapshot/knowledge.js';
import { loadKnowledge, PrunedVersion } from './snapshot/load-knowledge.js';
import { type SourceActivity, SourceAges } from './snapshot/source-ages.js';
import type { View } from './snapshot/view.js';
import { ReplicaRepository } from './store/replica.repository.js';
import { VersionRepository } from './store/version.repository.js';
import { VULNERABILITY_VIEWS } from './vulnerabilities/index.js';

interface PolledState {
  readonly knowledge_version: number;
  readonly imports: number;
  readonly failing_sources: Readonly<Record<string, string>>;
}

const OTHER_SNAPSHOTS = { max: 2, ttl: 120_000, ttlAutopurge: true, updateAgeOnGet: true, ignoreFetchAbort: true };

/** Holds the snapshot being served, and swaps in the next one when an import ends in any process. */
@Injectable()
export class KnowledgeService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly views: View<unknown>[] = [
    GRAPH,
    ...INDICATOR_VIEWS,
    ...VULNERABILITY_VIEWS,
    ...REPORT_VIEWS,
    ...RULE_VIEWS,
  ];
  private readonly ages = new WeakMap<Knowledge, SourceAges>();
  private readonly otherSnapshots = new LRUCache<number, Knowledge>({
    ...OTHER_SNAPSHOTS,
    fetchMethod: (version) => loadKnowledge(this.database, this.views, { version, base: this.snapshot }),
  });
  private readonly replicaId = randomUUID();
  private snapshot: Knowledge | undefined;
  private activity: SourceActivity = { importTimes: new Map(), failing: new Map() };
  private polled: PolledState | undefined;
  private loadedImports = -1;
  private loading: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly database: Database,
    private readonly state: ServiceState,
    private readonly clock: Clock,
    private readonly logger: Logger,
    private readonly foreground: Foreground,
    readiness: Readiness,
  ) {
    readiness.register('knowledge', () => this.snapshot !== undefined);
  }

  /** Has a capability's view built into every snapshot. To be called from its constructor. */
  register(view: View<unknown>): void {
    this.views.push(view);
  }

  async onApplicationBootstrap(): Promise<void> {
    this.state.subscribe<PolledState>((row) => {
      this.polled = row;
      if (!this.behind) return;
      void this.report();
      if (this.loading) return;
      this.catchUp().catch((error: unknown) => this.logger.error({ err: error }, 'Cannot load the knowledge'));
    });
    await this.refresh();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    await this.loading?.catch(() => undefined);
    await new ReplicaRepository(this.database).remove(this.replicaId).catch(() => undefined);
  }

  /** Resolves once everything committed before this call is being served. */
  async refresh(): Promise<void> {
    await this.state.refresh();
    await this.catchUp();
  }

  get current(): Knowledge {
    if (!this.snapshot) throw new ApiError('service_unavailable', 'The knowledge is still loading.');
    return this.snapshot;
  }

  inquiry(call: Call): Inquiry {
    const { knowledge, day } = call.once(this, () => ({ knowledge: this.current, day: this.clock.today() }));
    call.knowledgeVersion = knowledge.version;
    return { knowledge, day, call };
  }

  /** The inquiry in which a cursor was issued, whether this replica is ahead of it or behind. */
  async resume(inquiry: Inquiry, version: number, day: Day): Promise<Inquiry> {
    if (version === inquiry.knowledge.version) return { ...inquiry, day };
    if (version > this.current.version) await this.refresh();
    try {
      const knowledge = version === this.current.version ? this.current : await this.otherSnapshots.forceFetch(version);
      inquiry.call.knowledgeVersion = version;
      return { knowledge, day, call: inquiry.call };
    } catch (error) {
      throw error instanceof PrunedVersion
        ? new ApiError('cursor_expired', 'The cursor has expired. Start again without it.')
        : error;
    }
  }

  /** What every reply's metadata starts with. `needs` are the names of sources or formats; `a|b` is met by either. */
  metadata(inquiry: Inquiry, needs: readonly string[]): KnowledgeMetadata {
    const reasons = this.sourceAges(inquiry).reasons(needs);
    return { knowledge_version: inquiry.knowledge.version, degraded: reasons.length > 0, degraded_reasons: reasons };
  }

  sourceAges({ knowledge, day }: Pick<Inquiry, 'knowledge' | 'day'>): SourceAges {
    let ages = this.ages.get(knowledge);
    if (ages?.day !== day || ages.activity !== this.activity) {
      this.ages.set(knowledge, (ages = new SourceAges(knowledge, this.activity, day)));
    }
    return ages;
  }

  private get behind(): boolean {
    if (!this.polled || this.stopped) return false;
    return this.polled.knowledge_version !== this.snapshot?.version || this.polled.imports !== this.loadedImports;
  }

  /** A failure needs no handling: a command that waits for this replica gives up on it. */
  private async report(): Promise<void> {
    if (!this.snapshot) return;
    await new ReplicaRepository(this.database).report(this.replicaId, this.snapshot.version).catch(() => undefined);
  }

  private async catchUp(): Promise<void> {
    while (this.polled && this.behind) {
      this.loading ??= this.load(this.polled).finally(() => (this.loading = undefined));
      await this.loading;
    }
  }

  private async load({ knowledge_version: version, imports, failing_sources }: PolledState): Promise<void> {
    if (version !== this.snapshot?.version) {
      const startedAt = performance.now();
      const options = { version, base: this.snapshot, giveWay: this.foreground.giveWay };
      this.snapshot = await loadKnowledge(this.database, this.views, options);
      this.logger.info(
        { knowledge_version: version, ms: Math.round(performance.now() - startedAt) },
        'Knowledge loaded',
      );
      await this.report();
    }
    const importTimes = await new VersionRepository(this.database).importTimes();
    this.activity = { importTimes, failing: new Map(Object.entries(failing_sources)) };
    this.loadedImports = imports;
  }
}
