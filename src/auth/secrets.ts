import { hash, randomBytes } from 'node:crypto';

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(10).toString('hex')}`;
}

/** 256 random bits. */
export function newSecret(): string {
  return randomBytes(32).toString('hex');
}

/** What is stored of a key or token. Their secrets can't be guessed, so a fast hash is enough. */
export function digestOf(credential: string): string {
  return hash('sha256', credential);
}
