import type { INestApplicationContext } from '@nestjs/common';
import { ApiKeys, AuthModule, NewKey, type User, UserRepository, Users } from '../auth/index.js';
import { BillingModule, CreditGrant, Credits } from '../billing/index.js';
import { readDto, withModules } from '../platform/index.js';
import { createOperator, newPassword } from './operators.js';

/** The actions of `tis admin`. Each gives the text to print. */
export class Rescue {
  constructor(private readonly context: INestApplicationContext) {}

  async createOperator(email: string, accountId?: string): Promise<string> {
    if (await this.find(email)) throw new Error(`${email} exists. Use: tis admin reset-password ${email}`);
    const password = newPassword();
    const user = await createOperator(this.context, email, password, accountId);
    return `Operator  ${user.email}\nPassword  ${password}\nAccount   ${user.account_id}`;
  }

  async resetPassword(email: string): Promise<string> {
    const password = newPassword();
    await this.context.get(Users).setPassword('system', (await this.get(email)).user_id, password);
    return `Password  ${password}`;
  }

  async issueKey(email: string, key: object): Promise<string> {
    const { user_id } = await this.get(email);
    return (await this.context.get(ApiKeys).create('system', user_id, readDto(NewKey, key, []))).token;
  }

  async grantCredits(email: string, amount: number): Promise<string> {
    const grant = readDto(CreditGrant, { amount, reason: 'Granted from the command line' }, []);
    const { balance } = await this.context.get(Credits).grant('system', (await this.get(email)).account_id, grant);
    return `Balance   ${balance}`;
  }

  private find(email: string): Promise<User | undefined> {
    return this.context.get(UserRepository).findByEmail(email.trim().toLowerCase());
  }

  private async get(email: string): Promise<User> {
    const user = await this.find(email);
    if (!user) throw new Error(`No user has the email address ${email}.`);
    return user;
  }
}

export function withRescue(action: (rescue: Rescue) => Promise<void>): Promise<void> {
  return withModules([AuthModule, BillingModule], (context) => action(new Rescue(context)));
}
