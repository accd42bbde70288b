import { type FileHandle, open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Renames so that a power cut afterwards can't bring the old file back. */
export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  const folder = await open(dirname(to));
  await folder.sync().finally(() => folder.close());
}

/** A file that is written beside its place and then takes it whole, so that no reader sees half of it. */
export class Replacement {
  private constructor(
    private readonly path: string,
    private readonly file: FileHandle,
  ) {}

  static async of(path: string): Promise<Replacement> {
    return new Replacement(path, await open(`${path}.tmp`, 'w'));
  }

  async write(text: string): Promise<void> {
    if (text) await this.file.appendFile(text);
  }

  async commit(): Promise<void> {
    await this.file.sync().finally(() => this.file.close());
    await renameDurably(`${this.path}.tmp`, this.path);
  }
}
