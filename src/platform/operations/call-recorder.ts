import { Injectable } from '@nestjs/common';
import { Logger } from '../logger.js';
import { Metrics } from '../metrics.js';
import type { Call } from './call.js';
import { runAndStepOf } from './error-envelope.js';

const PROBES = new Set(['livez', 'readyz']);

/** The log line and the metrics of a finished call. Neither holds what was asked, nor any secret. */
@Injectable()
export class CallRecorder {
  constructor(
    private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {}

  record(call: Call, method: string, operation: string, status: number): void {
    const ms = performance.now() - call.startedAt;
    const credits = call.creditsRemaining === undefined ? undefined : call.credits;
    const { run_id, step_id } = call.agentContext ?? runAndStepOf(call);
    this.metrics.observeCall(operation, status, ms, credits);
    this.logger[PROBES.has(operation) ? 'debug' : 'info'](
      {
        method,
        operation,
        status,
        ms: Math.round(ms),
        request_id: call.requestId,
        run_id,
        step_id,
        account_id: call.identity?.accountId,
        key_id: call.identity?.keyId,
        credits,
      },
      'request',
    );
  }
}
