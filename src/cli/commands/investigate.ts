import { type Command, Option } from 'commander';
import type { InvestigateFlags } from '../investigate/investigate-command.js';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function register(program: Command): void {
  program
    .command('investigate')
    .summary('give a verdict on a name or indicator')
    .description(
      'Gives a verdict on a name or indicator, from the local database or, with --url, from a server.\n' +
        'A server is asked with the API key in TIS_API_KEY. Exits with 0; 2 if the query is ambiguous or unknown.',
    )
    .argument('<query...>')
    .addOption(new Option('--url <url>', 'a server to ask').env('TIS_URL'))
    .option('--type <type>', 'a type that the query may be, such as actor or malware; repeatable', collect)
    .option('--product <product>', 'what you run, such as "PAN-OS 11.1.2-h3"; repeatable', collect)
    .option('--sector <sector>', 'your sector')
    .addOption(
      new Option('--detail <level>', 'how much to show').choices(['brief', 'standard', 'deep']).default('standard'),
    )
    .option('--json', 'print the reply of POST /v2/investigations')
    .action(async (words: string[], flags: InvestigateFlags) => {
      const { investigate } = await import('../investigate/investigate-command.js');
      process.exitCode = await investigate(words.join(' '), flags);
    });
}
