import { Controller, Get } from '@nestjs/common';
import { ServiceState } from '../database/service-state.js';
import { Choice, Reply } from '../dto/index.js';
import { ApiError } from '../errors.js';
import { Operation } from '../operations/index.js';
import { Readiness } from '../readiness.js';

@Reply()
class ProbeReply {
  @Choice(['ok']) status!: 'ok';
}

@Controller()
export class ProbesController {
  constructor(
    private readonly readiness: Readiness,
    private readonly state: ServiceState,
  ) {}

  @Get('livez')
  @Operation({ auth: 'public', summary: 'Whether the process is running', reply: ProbeReply })
  live(): ProbeReply {
    return { status: 'ok' };
  }

  @Get('readyz')
  @Operation({ auth: 'public', summary: 'Whether this replica should get requests', reply: ProbeReply, errors: [503] })
  async ready(): Promise<ProbeReply> {
    const { draining, waitingFor } = this.readiness;
    if (draining) throw new ApiError('service_unavailable', 'The server is stopping.');
    if (waitingFor.length > 0) throw new ApiError('service_unavailable', `Waiting for: ${waitingFor.join(', ')}.`);
    await this.state.ensureFresh();
    return { status: 'ok' };
  }
}
