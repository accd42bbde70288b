import { Injectable } from '@nestjs/common';
import { RateWindowRepository, type Session, Sessions, UserRepository } from '../../auth/index.js';
import { ApiError, type Call, Clock, rateLimited, Signer } from '../../platform/index.js';
import { type Challenge, IdentityProvider } from './identity-provider.js';

const PURPOSE = 'console sign-in';
const ATTEMPT_MS = 10 * 60_000;
const FAILURE_WINDOW_MS = 5 * 60_000;
const FAILURES_PER_ADDRESS = 30;

interface Attempt extends Challenge {
  expiresAt: number;
}

export interface Departure {
  /** Where to send the browser. */
  url: string;
  /** The browser tab keeps it, signed, so that any replica can finish the sign-in and no other browser can. */
  attempt: string;
}

@Injectable()
export class OidcSignIn {
  constructor(
    private readonly provider: IdentityProvider,
    private readonly users: UserRepository,
    private readonly sessions: Sessions,
    private readonly windows: RateWindowRepository,
    private readonly signer: Signer,
    private readonly clock: Clock,
  ) {}

  async start(): Promise<Departure> {
    const { url, challenge } = await this.provider.challenge();
    const attempt: Attempt = { ...challenge, expiresAt: this.clock.realMs() + ATTEMPT_MS };
    return { url, attempt: this.signer.sign(PURPOSE, attempt) };
  }

  async finish({ clientAddress }: Call, attempt: string, answer: string): Promise<Session> {
    const challenge = await this.open(attempt);
    const [bucket, now] = [`single sign-on from ${clientAddress}`, this.clock.realMs()];
    const { used, endsAt } = await this.windows.take(bucket, 1, now, FAILURE_WINDOW_MS);
    if (used > FAILURES_PER_ADDRESS) throw rateLimited('Too many failed sign-ins.', endsAt - now);

    const email = await this.provider.verifiedEmail(answer, challenge);
    // Only ASCII is folded: Unicode's rules turn other letters, such as the Kelvin sign, into someone else's address.
    const user = await this.users.findByEmail(email.replace(/[A-Z]/g, (letter) => letter.toLowerCase()));
    if (!user) throw new ApiError('forbidden', 'No user here has your email address. Ask an operator to add you.');
    await this.windows.giveBack(bucket);
    return this.sessions.start(user);
  }

  private async open(attempt: string): Promise<Challenge> {
    const signed = await this.signer.verify<Attempt>(PURPOSE, attempt).catch(() => undefined);
    if (!signed || signed.retired || signed.payload.expiresAt < this.clock.realMs()) {
      throw new ApiError('invalid_credentials', 'The sign-in has expired. Start again.');
    }
    return signed.payload;
  }
}
