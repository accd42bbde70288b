import {
  Choice,
  Email,
  Flag,
  Integer,
  MIN_PASSWORD_LENGTH,
  Reply,
  type Role,
  ROLES,
  Text,
  Timestamp,
} from '../../platform/index.js';

export const MAX_PASSWORD_LENGTH = 1024;
const RATE_LIMIT = { min: 1, max: 1_000_000_000, nullable: true, description: 'Null is no limit.' };

export class AccountChanges {
  @Text({ min: 1, max: 200, example: 'Security operations' }) name?: string;
  @Flag() feed_enabled?: boolean;
  @Integer(RATE_LIMIT) rate_limit_per_minute?: number | null;
  @Integer(RATE_LIMIT) key_rate_limit_per_minute?: number | null;
  @Flag() suspended?: boolean;
}

export class NewAccount extends AccountChanges {
  @Text({ required: true, min: 1, max: 200, example: 'Security operations' }) override name: string = '';
}

@Reply()
export class Account {
  @Text() account_id!: string;
  @Text() name!: string;
  @Flag() feed_enabled!: boolean;
  @Integer({ nullable: true }) rate_limit_per_minute!: number | null;
  @Integer({ nullable: true }) key_rate_limit_per_minute!: number | null;
  @Flag() suspended!: boolean;
  @Integer() balance!: number;
  @Timestamp() created_at!: Date;
}

export class NewUser {
  @Email({ required: true, example: 'analyst@example.com' }) email!: string;

  @Text({ required: true, min: MIN_PASSWORD_LENGTH, max: MAX_PASSWORD_LENGTH, example: 'a long passphrase' })
  password!: string;

  @Choice(ROLES, { default: 'member' }) role!: Role;
}

@Reply()
export class User {
  @Text() user_id!: string;
  @Text() account_id!: string;
  @Text() email!: string;
  @Choice(ROLES) role!: Role;
  @Timestamp() created_at!: Date;
}
