import { Module } from '@nestjs/common';
import { IdentityProvider } from './identity-provider.js';
import { OidcController } from './oidc.controller.js';
import { OidcSignIn } from './oidc-sign-in.js';

@Module({ controllers: [OidcController], providers: [IdentityProvider, OidcSignIn] })
export class ConsoleOidcModule {}
