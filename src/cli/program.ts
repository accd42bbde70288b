import { readdirSync, readFileSync } from 'node:fs';
import type { Type } from '@nestjs/common';
import { Command } from 'commander';

export interface Application {
  loadAppModule(): Promise<Type>;
}

/** What each file in `commands/` exports. It loads its heavy code only when run, so that `tis --help` is instant. */
interface CommandFile {
  register(program: Command, application: Application): void;
}

export async function runProgram(application: Application): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')) as {
    version: string;
    description: string;
  };
  const program = new Command('tis').description(description).version(version).showHelpAfterError();
  const folder = new URL('./commands/', import.meta.url);
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.js'))) {
    ((await import(new URL(file, folder).href)) as CommandFile).register(program, application);
  }
  try {
    await program.parseAsync();
  } catch (error) {
    process.stderr.write(`tis: ${(error as Error).message}\n`, () => process.exit(1));
  }
}
