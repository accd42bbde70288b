import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { KnowledgeService } from '../../src/knowledge/index.js';
import { Importer, type ImportOptions } from '../../src/sources/index.js';
import type { TestService } from './service.js';

/** Contents by path. Anything but text or bytes is written as JSON. */
export type Files = Record<string, unknown>;

/** Writes the files into a new folder named `local`, and returns its path. */
export async function writeFiles(files: Files) {
  const folder = join(await mkdtemp(join(tmpdir(), 'tis-files-')), 'local');
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(
      join(folder, path),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** Imports what is on disk, and waits until the service serves it. */
export async function importPaths(service: TestService, paths: string[], options?: ImportOptions) {
  const report = await service.get(Importer).import(paths, options);
  await service.get(KnowledgeService).refresh();
  return report;
}

export async function importFiles(service: TestService, files: Files, options?: ImportOptions) {
  const folder = await writeFiles(files);
  try {
    return await importPaths(
      service,
      Object.keys(files).map((path) => join(folder, path)),
      options,
    );
  } finally {
    await rm(dirname(folder), { recursive: true });
  }
}
