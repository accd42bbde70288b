import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ServiceState } from '../database/service-state.js';
import { ApiError } from '../errors.js';
import { type SigningKey, SigningKeyRepository } from './signing-key.repository.js';

const SIGNATURE_LENGTH = 27;
const CURSOR = new RegExp(`^((\\d{1,9})\\.([\\w-]+))\\.([\\w-]{${SIGNATURE_LENGTH}})$`);

export interface Verified<Payload> {
  payload: Payload;
  /** Genuine, but signed before the keys were rotated. */
  retired: boolean;
}

/**
 * Signs cursors with keys kept in the database, so that they work on every replica. A cursor verifies only with the
 * `binding` that it was signed with: its purpose, its account, and whatever else must not change.
 */
@Injectable()
export class Signer implements OnModuleInit {
  private keys: SigningKey[] = [];
  private version: number | undefined;

  constructor(
    private readonly repository: SigningKeyRepository,
    private readonly state: ServiceState,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.repository.ensureCurrent();
    await this.load();
    this.state.subscribe<{ signing_keys_version: number }>(({ signing_keys_version: version }) => {
      if (version === this.version) return;
      this.version = version;
      this.load().catch(() => (this.version = undefined));
    });
  }

  sign(binding: unknown, payload: unknown): string {
    const key = this.current;
    const signed = `${key.id}.${Buffer.from(JSON.stringify(payload)).toString('base64url')}`;
    return `${signed}.${signatureOf(key, binding, signed)}`;
  }

  /** Refuses a cursor that was altered, or signed with another binding, with 400 `invalid_cursor`. */
  async verify<Payload>(binding: unknown, cursor: string): Promise<Verified<Payload>> {
    const [, signed = '', keyId = '', payload = '', signature = ''] = CURSOR.exec(cursor) ?? [];
    // Another replica may have rotated the keys a moment ago.
    if (Number(keyId) > this.current.id) await this.load();
    const key = this.keys.find(({ id }) => id === Number(keyId));
    if (!key || !timingSafeEqual(Buffer.from(signature), Buffer.from(signatureOf(key, binding, signed)))) {
      throw new ApiError('invalid_cursor', 'The cursor was altered, or belongs to another account or request.');
    }
    return { payload: JSON.parse(Buffer.from(payload, 'base64url').toString()) as Payload, retired: key.retired };
  }

  /** Retires the current key, and with it every cursor. Gives the new key's id. */
  async rotate(): Promise<number> {
    await this.repository.rotate();
    await this.load();
    return this.current.id;
  }

  private get current(): SigningKey {
    return this.keys.find(({ retired }) => !retired) as SigningKey;
  }

  private async load(): Promise<void> {
    const keys = await this.repository.all();
    // Keys are only ever added, so a shorter list is a slower, older read.
    if (keys.length > this.keys.length) this.keys = keys;
  }
}

function signatureOf(key: SigningKey, binding: unknown, signed: string): string {
  return createHmac('sha256', key.secret)
    .update(`${signed}\n${JSON.stringify(binding)}`)
    .digest('base64url')
    .slice(0, SIGNATURE_LENGTH);
}
