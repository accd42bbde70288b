import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import type { Dispatcher } from 'undici';
import { SyncFailure } from '../sync-failure.js';
import type { SyncLimits } from '../sync-limits.js';
import { mayConnect } from './address-rule.js';

/** The connections of one sync. They go through the environment's proxy, and to no address that the rule refuses. */
export class Connections {
  private readonly byOrigin = new Map<string, Dispatcher>();

  constructor(
    private readonly allowedHosts: readonly string[],
    private readonly limits: SyncLimits,
  ) {}

  async to(url: URL): Promise<Dispatcher> {
    let dispatcher = this.byOrigin.get(url.origin);
    if (!dispatcher) {
      // Neither a literal address nor a request through a proxy reaches the look-up below. A name that can't be
      // resolved here may still be known to the proxy.
      const host = url.hostname.replace(/^\[|\]$/g, '');
      const literal = [{ address: host, family: isIP(host) }];
      this.check(url, isIP(host) ? literal : await lookup(host, { all: true }).catch(() => []));
      // Most commands download nothing.
      const { EnvHttpProxyAgent } = await import('undici');
      dispatcher = new EnvHttpProxyAgent({ connect: { timeout: this.limits.connectMs, lookup: this.lookupFor(url) } });
      this.byOrigin.set(url.origin, dispatcher);
    }
    return dispatcher;
  }

  async close(): Promise<void> {
    await Promise.all([...this.byOrigin.values()].map((dispatcher) => dispatcher.destroy()));
  }

  /** Checks the very addresses that the socket will use, so a name can't answer differently the second time. */
  private lookupFor(url: URL): LookupFunction {
    return (hostname, options, done) => {
      lookup(hostname, { ...options, all: true })
        .then((found) => this.check(url, found))
        .then(
          (found) => (options.all ? done(null, found) : done(null, found[0]?.address ?? '', found[0]?.family)),
          (error: Error) => done(error, ''),
        );
    };
  }

  private check(url: URL, found: LookupAddress[]): LookupAddress[] {
    if (found.every(({ address }) => mayConnect(url, address, this.allowedHosts))) return found;
    throw new SyncFailure(`refused: ${url.hostname} is a private or local address, and not in TIS_SYNC_ALLOW_HOSTS`);
  }
}
