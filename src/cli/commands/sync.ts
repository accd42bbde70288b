import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('sync')
    .summary('download and import live sources now')
    .description(
      'Downloads and imports the named sources, or all that are enabled, smallest first.\nExits with 0; 2 if a source failed; 1 if all did.',
    )
    .argument('[source...]')
    .option('--json', 'print the results as JSON')
    .action(async (names: string[], flags: { json?: boolean }) => {
      const { syncSources } = await import('../sync-sources.js');
      process.exitCode = await syncSources(names, flags);
    });
}
