import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { KnowledgeService, ReplicaRepository } from '../../src/knowledge/index.js';
import { importFiles, writeFiles } from '../support/imports.js';
import { eventually, spawnTis, startService } from '../support/index.js';

it('ends an import only when the running server serves it, however long that takes, and gives up on one that is gone', async () => {
  const service = await startService();
  const folder = await writeFiles({ 'second.txt': 'second.example\n' });
  let finishCompiling: (() => void) | undefined;
  const compiling = new Promise<void>((resolve) => (finishCompiling = resolve));
  let hasStarted = false;
  const build = () => ((hasStarted = true), compiling);
  service.get(KnowledgeService).register({ name: 'slow', tables: [], build });
  try {
    const first = importFiles(service, { 'first.txt': 'first.example\n' });
    await eventually(() => hasStarted);
    const storedVersion = async () =>
      (await service.database.query('SELECT knowledge_version FROM service_state'))[0].knowledge_version;
    const replicas = () => service.database.query('SELECT id FROM replicas');
    const before = await storedVersion();
    const gone = randomUUID();
    await new ReplicaRepository(service.database).report(gone, before as number);
    const { child, ended } = spawnTis(['import', folder], service.env);
    await eventually(async () => (await storedVersion()) !== before);
    await eventually(async () => (await replicas()).every(({ id }) => id !== gone));
    await sleep(200);
    expect(await replicas()).toHaveLength(1);
    expect(child.exitCode).toBeNull();

    finishCompiling!();
    expect((await ended).status).toBe(0);
    await first;
    const { signals } = await service.client.ok('/v2/ioc-assessments', { query: 'second.example' });
    expect(signals.disposition).toBe('malicious');
  } finally {
    finishCompiling!();
    await service.stop();
    await rm(dirname(folder), { recursive: true });
  }
});
