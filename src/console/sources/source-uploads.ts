import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { AuditLog } from '../../auth/index.js';
import { KnowledgeService } from '../../knowledge/index.js';
import { ApiError, type Call, Database, invalidField, isDiskFull } from '../../platform/index.js';
import {
  ImportProcess,
  type ImportReport,
  initialSource,
  LARGEST_FILE,
  saveStream,
  type Subscription,
  SubscriptionRepository,
  SyncFailure,
  withSourceFolder,
} from '../../sources/index.js';
import { noSuchSource, SourceDirectory } from './source-directory.js';
import type { UploadQuery } from './source.dto.js';

const LONGEST_NAME_BYTES = 255;

@Injectable()
export class SourceUploads {
  constructor(
    private readonly directory: SourceDirectory,
    private readonly subscriptions: SubscriptionRepository,
    private readonly imports: ImportProcess,
    private readonly knowledge: KnowledgeService,
    private readonly audit: AuditLog,
    private readonly database: Database,
  ) {}

  /** Imports the request's body into the source, whoever the file says published it. */
  async import(
    call: Call,
    name: string,
    { filename, format }: UploadQuery,
    request: IncomingMessage,
  ): Promise<ImportReport> {
    if (/^\.|[/\\\p{Cc}]/u.test(filename) || Buffer.byteLength(filename) > LONGEST_NAME_BYTES)
      throw invalidField(['query', 'filename'], "Should be a file's name, with no folder and no dot in front");
    if (/^multipart\//i.test(request.headers['content-type'] ?? ''))
      throw invalidField(['body'], 'Should be the file itself, not a form');
    const subscription = await this.subscriptionOf(name);

    const { report } = await withSourceFolder(name, async (folder) => {
      const path = join(folder, filename);
      await receive(request, path);
      const source = initialSource(subscription);
      const job = {
        paths: [path],
        source,
        subscriptionId: subscription.id,
        format,
        mode: subscription.mode ?? undefined,
      };
      return this.imports.run(job, folder);
    }).catch(refuseFailedImport);
    if (report.files_read === 0)
      throw invalidField(['body'], `Cannot be imported: ${report.skipped_files[0]?.cause ?? 'it holds no file'}`);
    const { added = 0, changed = 0, withdrawn = 0 } = report.sources[0] ?? {};
    await this.audit.record(call, {
      action: 'source.import',
      target: name,
      details: { filename, added, changed, withdrawn },
    });
    await this.knowledge.refresh();
    return report;
  }

  private async subscriptionOf(name: string): Promise<Subscription> {
    await this.directory.get(name);
    await this.subscriptions.add(name, this.database);
    const subscription = await this.subscriptions.find(name);
    if (!subscription) throw noSuchSource();
    return subscription;
  }
}

function refuseFailedImport(error: unknown): never {
  const cause = error instanceof SyncFailure ? error.message : isDiskFull(error) && 'the temporary folder is full';
  throw cause ? new ApiError('service_unavailable', `Nothing has changed: ${cause}.`) : error;
}

async function receive(request: IncomingMessage, path: string): Promise<void> {
  const tooLarge = new ApiError('payload_too_large', 'The file is larger than 2 GiB.');
  if (Number(request.headers['content-length']) > LARGEST_FILE) throw tooLarge;
  try {
    await saveStream(request.iterator({ destroyOnReturn: false }), path, LARGEST_FILE, tooLarge);
  } catch (error) {
    throw request.errored ? invalidField(['body'], 'The upload was cut off') : error;
  }
}
