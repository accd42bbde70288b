import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import {
  Account,
  AccountChanges,
  AccountRepository,
  Accounts,
  Confirmation,
  NewAccount,
  NewUser,
  User,
  UserRepository,
  Users,
} from '../../auth/index.js';
import { Balance, CreditGrant, Credits, Ledger } from '../../billing/index.js';
import {
  Call,
  CurrentCall,
  FOR_OPERATORS,
  List,
  Operation,
  PageCursors,
  PageQuery,
  PageReply,
  Text,
} from '../../platform/index.js';

class AccountPath {
  @Text({ required: true }) account_id!: string;
}

class UserPath extends AccountPath {
  @Text({ required: true }) user_id!: string;
}

class AccountList extends PageReply {
  @List(Account) accounts!: Account[];
}

class UserList extends PageReply {
  @List(User) users!: User[];
}

@Controller('v2/admin/accounts')
export class AccountsController {
  constructor(
    private readonly accounts: Accounts,
    private readonly accountRepository: AccountRepository,
    private readonly users: Users,
    private readonly userRepository: UserRepository,
    private readonly credits: Credits,
    private readonly cursors: PageCursors,
  ) {}

  @Post()
  @Operation({ ...FOR_OPERATORS, summary: 'Create an account', reply: Account, status: 201 })
  create(@Body() account: NewAccount, @CurrentCall() call: Call): Promise<Account> {
    return this.accounts.create(call, account);
  }

  @Get()
  @Operation({ ...FOR_OPERATORS, summary: 'List accounts, newest first', reply: AccountList })
  async list(@Query() page: PageQuery, @CurrentCall() call: Call): Promise<AccountList> {
    const { rows, next_cursor } = await this.cursors.list(call, 'accounts', page, (range) =>
      this.accountRepository.newestFirst(range),
    );
    return { accounts: rows, next_cursor };
  }

  @Get(':account_id')
  @Operation({ ...FOR_OPERATORS, summary: 'Get an account', reply: Account })
  get(@Param() { account_id }: AccountPath): Promise<Account> {
    return this.accounts.get(account_id);
  }

  @Patch(':account_id')
  @Operation({ ...FOR_OPERATORS, summary: 'Change an account', reply: Account })
  change(
    @Param() { account_id }: AccountPath,
    @Body() changes: AccountChanges,
    @CurrentCall() call: Call,
  ): Promise<Account> {
    return this.accounts.change(call, account_id, changes);
  }

  @Post(':account_id/credits')
  @Operation({ ...FOR_OPERATORS, summary: 'Grant credits, or take them back', reply: Balance, errors: [409] })
  grant(@Param() { account_id }: AccountPath, @Body() grant: CreditGrant, @CurrentCall() call: Call): Promise<Balance> {
    return this.credits.grant(call, account_id, grant);
  }

  @Get(':account_id/ledger')
  @Operation({ ...FOR_OPERATORS, summary: "An account's grants and daily charges, newest first", reply: Ledger })
  ledger(@Param() { account_id }: AccountPath, @Query() page: PageQuery, @CurrentCall() call: Call): Promise<Ledger> {
    return this.credits.ledger(call, account_id, page);
  }

  @Post(':account_id/users')
  @Operation({ ...FOR_OPERATORS, summary: 'Add a user to an account', reply: User, status: 201, errors: [409] })
  addUser(@Param() { account_id }: AccountPath, @Body() user: NewUser, @CurrentCall() call: Call): Promise<User> {
    return this.users.create(call, account_id, user);
  }

  @Get(':account_id/users')
  @Operation({ ...FOR_OPERATORS, summary: "List an account's users, newest first", reply: UserList })
  async listUsers(
    @Param() { account_id }: AccountPath,
    @Query() page: PageQuery,
    @CurrentCall() call: Call,
  ): Promise<UserList> {
    await this.accounts.get(account_id);
    const { rows, next_cursor } = await this.cursors.list(call, ['users', account_id], page, (range) =>
      this.userRepository.newestFirst(account_id, range),
    );
    return { users: rows, next_cursor };
  }

  @Delete(':account_id/users/:user_id')
  @Operation({ ...FOR_OPERATORS, summary: 'Delete a user, with their keys', reply: Confirmation, errors: [409] })
  async removeUser(@Param() { account_id, user_id }: UserPath, @CurrentCall() call: Call): Promise<Confirmation> {
    await this.users.remove(call, account_id, user_id);
    return { message: 'The user and their keys are deleted.' };
  }
}
