import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Logger, ServiceState, Settings } from '../platform/index.js';
import { type DebitGroup, DebitRepository } from './debit.repository.js';

/**
 * Groups whose requests got a 503, though their commit may have got through. They are called off when the database is
 * back. Each is noted on the replica's own disk first, so that its successor does that if it dies meanwhile.
 */
@Injectable()
export class DoubtfulDebits implements OnModuleInit {
  private readonly groups: DebitGroup[] = [];
  private readonly folder: string;
  private settling: Promise<void> | undefined;

  constructor(
    private readonly repository: DebitRepository,
    private readonly state: ServiceState,
    private readonly logger: Logger,
    { dataDir, databaseUrl = '' }: Settings,
  ) {
    const database = createHash('sha256').update(databaseUrl.replace(/^.*@/, '')).digest('hex').slice(0, 16);
    this.folder = join(dataDir, 'debits-in-doubt', database);
  }

  async onModuleInit(): Promise<void> {
    for (const name of existsSync(this.folder) ? await readdir(this.folder) : []) {
      // Another replica on this machine may have settled it a moment ago.
      const text = name.endsWith('.json') && (await readFile(join(this.folder, name), 'utf8').catch(() => ''));
      if (text)
        this.groups.push(
          JSON.parse(text, (key, value) =>
            key === 'at' ? new Date(value as string) : (value as unknown),
          ) as DebitGroup,
        );
    }
    this.state.subscribe(() => void this.settle()?.catch(() => undefined));
  }

  async add(group: DebitGroup, cause: unknown): Promise<void> {
    const credits: Record<string, number> = {};
    for (const debit of group.debits) credits[debit.account_id] = (credits[debit.account_id] ?? 0) + debit.credits;
    this.logger.warn({ err: cause, group: group.id, credits }, 'A group of debits is in doubt and will be called off');
    await this.note(group).catch((err: unknown) =>
      this.logger.error({ err, group: group.id }, 'Cannot note the group'),
    );
    this.groups.push(group);
  }

  /** Undefined if nothing is in doubt. */
  settle(): Promise<void> | undefined {
    if (this.groups.length === 0) return undefined;
    return (this.settling ??= this.callOffAll().finally(() => (this.settling = undefined)));
  }

  private async callOffAll(): Promise<void> {
    for (let group = this.groups[0]; group; group = this.groups[0]) {
      await this.repository.callOff(group);
      this.groups.shift();
      this.logger.info({ group: group.id }, 'The group of debits is called off');
      // Calling it off again would change nothing.
      await rm(this.pathOf(group)).catch(() => undefined);
    }
  }

  private async note(group: DebitGroup): Promise<void> {
    const draft = join(this.folder, `${process.pid}.tmp`);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeFile(draft, JSON.stringify(group), { flush: true });
    await rename(draft, this.pathOf(group));
  }

  private pathOf({ id }: DebitGroup): string {
    return join(this.folder, `${id}.json`);
  }
}
