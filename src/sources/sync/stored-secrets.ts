import { maskUrl } from './download/secrets.js';
import type { Sealer } from './sealer.js';
import type { Credentials, Subscription } from './subscription.js';

type Secrets = Partial<Pick<Subscription, 'url' | 'credentials'>>;

/** Sealed credentials are a string. A URL that holds a secret is its masked form, a space, and the whole of it sealed. */
export interface StoredSecrets {
  readonly url: string | null;
  readonly credentials: Credentials | string | null;
}

export function sealSecrets({ url, credentials }: Secrets, sealer: Sealer): Partial<StoredSecrets> {
  const { masked, secrets } = maskUrl(url ?? '');
  const sealedUrl = url && secrets.length > 0 && sealer.seal(url);
  return {
    url: sealedUrl ? `${masked} ${sealedUrl}` : url,
    credentials: credentials && (sealer.seal(JSON.stringify(credentials)) ?? credentials),
  };
}

export function openSecrets(
  stored: StoredSecrets,
  sealer: Sealer,
): Pick<Subscription, 'url' | 'credentials' | 'locked'> {
  let locked = false;
  const open = (sealed: string, otherwise: string): string => {
    const text = sealer.open(sealed);
    locked ||= text === undefined;
    return text ?? otherwise;
  };
  const [masked = '', sealedUrl] = stored.url?.split(' ') ?? [];
  const url = sealedUrl ? open(sealedUrl, masked) : stored.url;
  const credentials =
    typeof stored.credentials === 'string'
      ? (JSON.parse(open(stored.credentials, '{}')) as Credentials)
      : stored.credentials;
  return { url, credentials, locked };
}
