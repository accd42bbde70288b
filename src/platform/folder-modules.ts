import { readdir } from 'node:fs/promises';

/** Imports every module of a folder, in the order of their names. */
export async function importFolder<Module>(folder: URL): Promise<Module[]> {
  const modules: Module[] = [];
  for (const file of (await readdir(folder)).sort()) {
    if (/\.[jt]s$/.test(file)) modules.push((await import(new URL(file, folder).href)) as Module);
  }
  return modules;
}
