import { Injectable } from '@nestjs/common';
import { Cron, CronExpression } from '@nestjs/schedule';
import { Clock, Logger } from '../platform/index.js';
import { TokenRepository } from './credentials/token.repository.js';
import { RateWindowRepository } from './limits/rate-window.repository.js';

@Injectable()
export class AccessPruner {
  constructor(
    private readonly tokens: TokenRepository,
    private readonly windows: RateWindowRepository,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {}

  @Cron(CronExpression.EVERY_HOUR)
  async prune(): Promise<void> {
    try {
      await this.tokens.prune(this.clock.realNow());
      await this.windows.prune(this.clock.realNow());
    } catch (error) {
      this.logger.warn({ err: error }, 'Cannot prune expired tokens');
    }
  }
}
