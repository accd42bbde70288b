import { Module } from '@nestjs/common';
import { ScheduleModule } from '@nestjs/schedule';
import { AuthModule } from './auth/index.js';
import { BillingModule } from './billing/index.js';
import { ConsoleAccountsModule } from './console/index.js';
import { OperationsModule } from './platform/index.js';

@Module({
  imports: [ScheduleModule.forRoot(), OperationsModule, AuthModule, BillingModule, ConsoleAccountsModule],
})
export class AppModule {}
