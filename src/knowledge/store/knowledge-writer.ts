import { Injectable } from '@nestjs/common';
import { Database, Leases } from '../../platform/index.js';
import { GRAPH_RECORDS } from '../graph/records.js';
import { rememberIds } from '../graph/remember-ids.js';
import { Knowledge } from '../snapshot/knowledge.js';
import { VersionRepository } from './version.repository.js';
import { WriteSession } from './write-session.js';

/** The one way in which knowledge changes. There is one writer at a time, across all processes. */
@Injectable()
export class KnowledgeWriter {
  private readonly versions: VersionRepository;

  constructor(private readonly database: Database) {
    this.versions = new VersionRepository(database);
  }

  /** Waits its turn. All that the work changes becomes one new version, or none of it if the work throws. */
  write<Result>(
    work: (session: WriteSession) => Result | Promise<Result>,
  ): Promise<{ result: Result; version: number }> {
    return new Leases(this.database).hold('knowledge', async (lease) => {
      const { version, unfinished } = await this.versions.state();
      if (unfinished) await this.versions.undoAbove(version, lease);
      await this.versions.prune();
      const base = await this.versions.manifest(version);
      if (!base) throw new Error(`Knowledge version ${version} is missing`);
      await this.versions.markUnfinished(true, lease);

      const session = new WriteSession(this.database, lease, base, await this.versions.lastPartId());
      try {
        const result = await work(session);
        const next = await session.prepare();
        if (next) {
          if (next.tableVersions[GRAPH_RECORDS.name] === next.version)
            await rememberIds(this.database, new Knowledge(next));
          await session.commit(next);
        }
        await this.versions.markUnfinished(false, lease);
        return { result, version: next?.version ?? version };
      } finally {
        await session.abandon();
      }
    });
  }

  /** Notes that these sources were read, or found unchanged, at this time. It makes no new version. */
  noteImports(sources: readonly string[], at: Date): Promise<void> {
    return this.versions.noteImports(sources, at);
  }
}
