import { Module } from '@nestjs/common';
import { AccountsController } from './accounts.controller.js';
import { InstallationController } from './installation.controller.js';
import { SessionController } from './session.controller.js';

@Module({ controllers: [SessionController, AccountsController, InstallationController] })
export class ConsoleAccountsModule {}
