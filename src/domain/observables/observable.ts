import { hash } from 'node:crypto';
import type { ObservableType } from '../entity-types.js';
import { entityId, type Identity } from '../ids.js';

export type HashKind = 'md5' | 'sha1' | 'sha224' | 'sha256' | 'sha384' | 'sha512' | 'ssdeep';

/** An address, domain, URL, hash or mailbox. `name` is its one normal spelling. */
export interface Observable extends Identity {
  readonly type: ObservableType;
  /** Written beside an address or domain (`192.0.2.1:443`). It is no part of the identity. */
  readonly port?: number;
  readonly hashKind?: HashKind;
  /** The domain or address of a URL, or the domain of a mailbox. */
  readonly host?: string;
}

/** The id of a value that is already in its normal spelling. */
export function observableId(type: ObservableType, name: string): string {
  if (type === 'url' || type === 'email') return entityId(type, hash('sha256', name).slice(0, 32));
  // An ssdeep is not hexadecimal. Its digest gets a length that no real hash has.
  if (type === 'hash' && name.includes(':')) return entityId(type, hash('sha256', name).slice(0, 48));
  return entityId(type, name);
}
