import type { Command } from 'commander';
import type { Rescue } from '../rescue.js';

async function rescue(action: (rescue: Rescue) => Promise<string>): Promise<void> {
  const { withRescue } = await import('../rescue.js');
  await withRescue(async (it) => console.log(await action(it)));
}

export function register(program: Command): void {
  const admin = program.command('admin').description('get back in when locked out');
  admin
    .command('create-operator <email>')
    .description('create an operator and print their password')
    .option('--account <account_id>', 'add them to this account instead of a new one')
    .action((email: string, { account }: { account?: string }) => rescue((it) => it.createOperator(email, account)));
  admin
    .command('reset-password <email>')
    .description('give a user a new password, print it and end their sessions')
    .action((email: string) => rescue((it) => it.resetPassword(email)));
  admin
    .command('issue-key <email>')
    .description('create an API key for a user and print it')
    .option('--name <name>', "the key's name")
    .option('--scopes <scope...>', 'default: every read: and batch: scope')
    .action((email: string, key: { name?: string; scopes?: string[] }) => rescue((it) => it.issueKey(email, key)));
  admin
    .command('grant-credits <email> <amount>')
    .description("add credits to a user's account and print its balance")
    .action((email: string, amount: string) => rescue((it) => it.grantCredits(email, Number(amount))));
}
