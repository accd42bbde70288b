import { type Command, InvalidArgumentError, Option } from 'commander';
import type { PullFlags } from '../feed/pull-command.js';

function numberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+(\.\d+)?$/.test(text) && +text >= min && +text <= max) return +text;
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}

function readFormats(text: string): string[] {
  const formats = text.toLowerCase().split(/\s*,\s*/);
  if (formats.every((format) => ['list', 'csv', 'stix'].includes(format))) return formats;
  throw new InvalidArgumentError('Give any of list, csv and stix, with commas between.');
}

export function register(program: Command): void {
  const feed = program.command('feed').description('publish the IoC feed, or keep a local copy of one');
  feed
    .command('publish')
    .description('publish the feed now, cut off at the evaluation clock')
    .option('--json', 'print the publication as JSON')
    .action(async (flags: { json?: boolean }) => {
      const { publishFeed } = await import('../feed/publish-command.js');
      await publishFeed(flags);
    });
  feed
    .command('pull')
    .summary("bring a folder up to date with a server's feed")
    .description(
      "Brings a folder up to date with a server's feed: a snapshot the first time, then only changes.\n" +
        'It reads the API key from TIS_API_KEY. Exits with 0 once it has caught up, else with 1.',
    )
    .argument('<folder>', 'holds the dataset, its cursor and the files that are written from it')
    .addOption(new Option('--url <url>', 'the server').env('TIS_URL').default('http://127.0.0.1:8080'))
    .option('--format <formats>', 'any of list, csv and stix, with commas between', readFormats, ['list'])
    .option('--exclude <file>', 'values, CIDR ranges and *.domains to leave out of the files, one a line')
    .option('--min-confidence <0-100>', 'inclusive; the folder remembers its bounds', numberFrom(0, 100))
    .option('--max-confidence <0-100>', 'exclusive', numberFrom(0, 100))
    .option('--new-snapshot', 'download everything again, with the bounds given now')
    .option('--limit <1-1000>', 'records a page', numberFrom(1, 1000), 1000)
    .option('--wait <seconds>', 'how long to retry a page while the server is busy or down', numberFrom(0, 86_400), 120)
    .action(async (folder: string, flags: PullFlags) => {
      const { pullFeed } = await import('../feed/pull-command.js');
      await pullFeed(folder, flags);
    });
}
