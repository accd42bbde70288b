import type { Command } from 'commander';
import type { Application } from '../program.js';

export function register(program: Command, application: Application): void {
  program
    .command('serve')
    .description('migrate the database and serve the API')
    .action(async () => {
      const { serve } = await import('../serve.js');
      await serve(application);
    });
}
