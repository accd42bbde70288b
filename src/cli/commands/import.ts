import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import type { ImportFlags } from '../import-files.js';

export function register(program: Command): void {
  program
    .command('import')
    .summary('import files, folders and archives')
    .description(
      'Imports files, folders, .gz and .zip, each recognised by its content.\nExits with 0; 2 if a file was skipped; 1 if nothing could be read.',
    )
    .argument('<path...>')
    .option(
      '--source <name>',
      "the source of files that aren't a known public source's (default: their publisher, else their folder)",
    )
    .option('--format <name>', 'read every file as this format')
    .option('--confidence <0-100>', 'the confidence of records that state none')
    .option('--trust <level>', 'vendor, curated or community')
    .option('--in-feed', "publish the sources' indicators in the feed")
    .option('--no-in-feed', 'stop publishing them')
    .option(
      '--max-tlp <level>',
      'admit records up to this TLP level, for every account to read: clear, green, amber, amber+strict or red',
    )
    .option('--json', 'print the report as JSON')
    .action(async (paths: string[], flags: ImportFlags) => {
      // An import meets each format only briefly, so inlining costs the compiler more than it saves the parsers.
      setFlagsFromString('--no-turbo-inlining');
      const { importFiles } = await import('../import-files.js');
      process.exitCode = await importFiles(paths, flags);
    });
}
