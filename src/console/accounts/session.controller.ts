import { Body, Controller, Get, Post } from '@nestjs/common';
import { Account, Accounts, Confirmation, MAX_PASSWORD_LENGTH, Sessions } from '../../auth/index.js';
import {
  Call,
  Choice,
  CurrentCall,
  Integer,
  MIN_PASSWORD_LENGTH,
  Nested,
  Operation,
  Reply,
  type Role,
  ROLES,
  Text,
} from '../../platform/index.js';

class Login {
  @Text({ required: true, max: 254, example: 'analyst@example.com' }) email!: string;
  @Text({ required: true, max: MAX_PASSWORD_LENGTH, example: 'a long passphrase' }) password!: string;
}

class PasswordChange {
  @Text({ required: true, max: MAX_PASSWORD_LENGTH, example: 'a long passphrase' }) current_password!: string;

  @Text({ required: true, min: MIN_PASSWORD_LENGTH, max: MAX_PASSWORD_LENGTH, example: 'a longer passphrase' })
  new_password!: string;
}

@Reply()
class ConsoleToken {
  @Text() access_token!: string;
  @Choice(['Bearer']) token_type!: 'Bearer';
  @Integer({ description: 'Seconds.' }) expires_in!: number;
}

@Reply()
class Profile {
  @Text() user_id!: string;
  @Text() email!: string;
  @Choice(ROLES) role!: Role;
  @Text() account_id!: string;
  @Nested(Account) account!: Account;
}

@Controller('v2/console')
export class SessionController {
  constructor(
    private readonly sessions: Sessions,
    private readonly accounts: Accounts,
  ) {}

  @Post('login')
  @Operation({ auth: 'public', summary: 'Sign in', reply: ConsoleToken, errors: [401, 429, 503] })
  logIn(@Body() { email, password }: Login, @CurrentCall() call: Call): Promise<ConsoleToken> {
    return this.sessions.logIn(call, email, password);
  }

  @Post('logout')
  @Operation({ auth: 'consoleToken', summary: 'Sign out', reply: Confirmation })
  async logOut(@CurrentCall() call: Call): Promise<Confirmation> {
    await this.sessions.logOut(call);
    return { message: 'You are signed out.' };
  }

  @Post('password')
  @Operation({ auth: 'consoleToken', summary: 'Change your password and end your other sessions', reply: Confirmation })
  async changePassword(@Body() change: PasswordChange, @CurrentCall() call: Call): Promise<Confirmation> {
    await this.sessions.changePassword(call, change.current_password, change.new_password);
    return { message: 'The password is changed.' };
  }

  @Get('me')
  @Operation({ auth: 'consoleToken', summary: 'You and your account', reply: Profile })
  async me(@CurrentCall() { caller }: Call): Promise<Profile> {
    const { userId, email, role = 'member', accountId } = caller;
    return { user_id: userId, email, role, account_id: accountId, account: await this.accounts.get(accountId) };
  }
}
