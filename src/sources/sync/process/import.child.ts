import { KnowledgeWriter } from '../../../knowledge/index.js';
import { Clock, Database } from '../../../platform/index.js';
import { Importer } from '../../import/importer.js';
import { Sealer } from '../sealer.js';
import { SubscriptionRepository } from '../subscription.repository.js';
import type { ImportAnswer, ImportJob, ImportOrder, ImportResult } from './import-job.js';

async function runJob(job: ImportJob, database: Database, now: Date): Promise<ImportResult> {
  const { source, members, format, formats, mode, isDownload, replaces = [] } = job;
  let parts: string[] = [];
  let withdrawn = 0;
  const report = await new Importer(new KnowledgeWriter(database), new Clock(now)).import(job.paths, {
    source: source.name,
    forceSource: true,
    isDownload,
    format,
    formats,
    mode,
    include: ({ archive }) => !archive || !members || members.test(archive.member),
    newSource: source,
    async begin() {
      const subscription = await new SubscriptionRepository(database, new Sealer()).find(source.name);
      if (subscription?.id !== job.subscriptionId) throw new Error('the source has been deleted');
    },
    async end(session, brought, everyFileWasRead) {
      const isWhole = everyFileWasRead && brought.size > 0;
      parts = [...new Set([...brought, ...(isWhole ? [] : replaces)])];
      for (const name of isWhole ? replaces : []) {
        const part = brought.has(name) ? undefined : session.part(source.name, name);
        if (part) withdrawn += await session.removePart(part);
      }
    },
  });
  for (const outcome of report.sources) outcome.withdrawn += withdrawn;
  return { report, parts };
}

async function answer({ job, now, database: settings }: ImportOrder): Promise<ImportAnswer> {
  const database = await Database.open(settings);
  try {
    return { result: await runJob(job, database, now), memoryBytes: process.memoryUsage.rss() };
  } finally {
    await database.close();
  }
}

// The parent decides when this ends, also when a terminal signals them both.
process.on('SIGINT', () => undefined).on('SIGTERM', () => undefined);
process.once('disconnect', () => process.exit());
process.on('message', (order: ImportOrder) => {
  void answer(order)
    .catch((error: Error) => ({ error: error.message }))
    .then((reply) => process.send?.(reply));
});
