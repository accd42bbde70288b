import { randomBytes } from 'node:crypto';
import type { INestApplicationContext } from '@nestjs/common';
import { Accounts, NewUser, type User, Users } from '../auth/index.js';
import { readDto } from '../platform/index.js';

export function newPassword(): string {
  return randomBytes(12).toString('hex');
}

/** Creates an operator, in an account of their own unless one is named. */
export async function createOperator(
  context: INestApplicationContext,
  email: string,
  password: string,
  accountId?: string,
): Promise<User> {
  const user = readDto(NewUser, { email, password, role: 'operator' }, []);
  accountId ??= (await context.get(Accounts).create('system', { name: 'Operators', feed_enabled: true })).account_id;
  return context.get(Users).create('system', accountId, user);
}
