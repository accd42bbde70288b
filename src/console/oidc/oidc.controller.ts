import { Body, Controller, Get, Post } from '@nestjs/common';
import type { Session } from '../../auth/index.js';
import { Call, CurrentCall, Operation, Settings, Text } from '../../platform/index.js';
import { type Departure, OidcSignIn } from './oidc-sign-in.js';

class Arrival {
  @Text({ required: true, max: 1024 }) attempt!: string;
  @Text({ required: true, max: 8192, description: 'The query string from the provider.' }) answer!: string;
}

/** Only the console's own page calls these, so they are no part of the versioned API. */
@Controller('console/oidc')
export class OidcController {
  constructor(
    private readonly signIn: OidcSignIn,
    private readonly settings: Settings,
  ) {}

  @Get()
  @Operation({ auth: 'public', summary: 'Whether single sign-on is set up' })
  status(): { enabled: boolean } {
    return { enabled: this.settings.oidcIssuer !== undefined };
  }

  @Post('start')
  @Operation({ auth: 'public', summary: 'Start to sign in with the identity provider' })
  start(): Promise<Departure> {
    return this.signIn.start();
  }

  @Post('finish')
  @Operation({ auth: 'public', summary: "Trade the identity provider's answer for a console token" })
  finish(@Body() { attempt, answer }: Arrival, @CurrentCall() call: Call): Promise<Session> {
    return this.signIn.finish(call, attempt, answer);
  }
}
