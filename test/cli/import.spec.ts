import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { KnowledgeService } from '../../src/knowledge/index.js';
import { importFiles, writeFiles } from '../support/imports.js';
import { eventually, spawnTis, startService } from '../support/index.js';

it('ends an import only when the running server serves it, however long that takes to compile', async () => {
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
    const before = await storedVersion();
    const { child, ended } = spawnTis(['import', folder], service.env);
    await eventually(async () => (await storedVersion()) !== before);
    await sleep(800);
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
