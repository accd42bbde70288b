import { Injectable } from '@nestjs/common';
import * as openid from 'openid-client';
import { ApiError, Logger, Settings } from '../../platform/index.js';

const TIMEOUT_SECONDS = 10;

/** What ties the provider's answer to the sign-in that asked for it. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

/** The OpenID Connect provider that the settings name: the authorization code flow with PKCE. */
@Injectable()
export class IdentityProvider {
  private configuration: Promise<openid.Configuration> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly logger: Logger,
  ) {}

  async challenge(): Promise<{ url: string; challenge: Challenge }> {
    const configuration = await this.discover();
    const [state, nonce, verifier] = [openid.randomState(), openid.randomNonce(), openid.randomPKCECodeVerifier()];
    const url = openid.buildAuthorizationUrl(configuration, {
      redirect_uri: this.consoleUrl().href,
      scope: 'openid email',
      state,
      nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, challenge: { state, nonce, verifier } };
  }

  /** `answer` is the query string with which the provider sent the browser back. */
  async verifiedEmail(answer: string, challenge: Challenge): Promise<string> {
    const claims = await this.redeem(await this.discover(), answer, challenge).catch((error: unknown) => {
      this.logger.warn(describeFailure(error), 'The identity provider did not confirm a sign-in');
      throw new ApiError('invalid_credentials', 'The identity provider did not confirm the sign-in.');
    });
    if (typeof claims.email !== 'string' || claims.email_verified !== true) {
      throw new ApiError('forbidden', 'The identity provider gave no verified email address.');
    }
    return claims.email;
  }

  private async redeem(
    configuration: openid.Configuration,
    answer: string,
    { state, nonce, verifier }: Challenge,
  ): Promise<Record<string, unknown>> {
    const url = Object.assign(this.consoleUrl(), { search: answer });
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier, idTokenExpected: true };
    const tokens = await openid.authorizationCodeGrant(configuration, url, checks);
    const claims = tokens.claims() as openid.IDToken;
    // Some providers state the address, or that it is verified, only at their UserInfo endpoint.
    if (claims.email_verified !== undefined || !configuration.serverMetadata().userinfo_endpoint) return claims;
    return openid.fetchUserInfo(configuration, tokens.access_token, claims.sub);
  }

  /** At the first sign-in rather than at start, so that a provider that is down keeps nothing else from working. */
  private discover(): Promise<openid.Configuration> {
    const { oidcIssuer: issuer, oidcClientId: clientId = '', oidcClientSecret: secret } = this.settings;
    if (!issuer) throw new ApiError('not_found', 'Single sign-on is not set up.');
    const execute = [openid.enableNonRepudiationChecks];
    // The settings admit http only on loopback.
    if (issuer.protocol === 'http:') execute.push(openid.allowInsecureRequests);
    return (this.configuration ??= openid
      .discovery(issuer, clientId, undefined, openid.ClientSecretBasic(secret), { execute, timeout: TIMEOUT_SECONDS })
      .catch((error: unknown) => {
        this.configuration = undefined;
        this.logger.warn(describeFailure(error), "Cannot read the identity provider's configuration");
        throw new ApiError('service_unavailable', 'The identity provider cannot be reached.');
      }));
  }

  private consoleUrl(): URL {
    return new URL('/console', this.settings.publicUrl);
  }
}

/** Not the error itself, whose cause can hold the code and the tokens. */
function describeFailure(error: unknown): object {
  const { message, cause, error: refusal } = error as Error & { error?: unknown };
  return { reason: message, detail: cause instanceof Error ? cause.message : refusal };
}
