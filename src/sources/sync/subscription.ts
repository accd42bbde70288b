import { type Source } from '../../knowledge/index.js';
import { defaultSource, isPublicSource } from '../catalogue.js';
import { DEFAULT_FEEDS } from './kinds/default-subscriptions.js';
import { type Kind, type KindName, KINDS, type Mode } from './kinds/kinds.js';

export interface Credentials {
  /** Fills `{key}` in the URL, or is NVD's API key. */
  readonly key?: string | undefined;
  readonly token?: string | undefined;
  readonly username?: string | undefined;
  readonly password?: string | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

/** Where a source is downloaded from, and how often. Null stands for the kind's default. */
export interface SubscriptionSettings {
  readonly kind: KindName;
  readonly url: string | null;
  readonly enabled: boolean;
  readonly mode: Exclude<Mode, 'delta'> | null;
  readonly interval_seconds: number | null;
  readonly credentials: Credentials | null;
}

export interface Subscription extends SubscriptionSettings {
  readonly name: string;
  /** New when a source is deleted or made again, so that a sync in progress can tell. */
  readonly id: string;
  /** Requests for a sync that none has met yet. */
  readonly requests: number;
  readonly running: boolean;
  /** Its secrets were sealed with another key than this process has. */
  readonly locked: boolean;
  readonly last_attempt_at: Date | null;
  readonly last_success_at: Date | null;
  readonly retry_at: Date | null;
  readonly failures: number;
  readonly last_error: string | null;
  readonly warnings: readonly string[];
}

/** A source that only ever gets files from its operator. */
export const UNSUBSCRIBED: Omit<Subscription, 'name' | 'id'> = {
  kind: 'file',
  url: null,
  enabled: false,
  mode: null,
  interval_seconds: null,
  credentials: null,
  requests: 0,
  running: false,
  locked: false,
  last_attempt_at: null,
  last_success_at: null,
  retry_at: null,
  failures: 0,
  last_error: null,
  warnings: [],
};

const FIRST_RETRY_SECONDS = 60;
const LONGEST_RETRY_SECONDS = 6 * 3600;
const LONGEST_RETRY_AFTER_MS = 24 * 3_600_000;

export function kindOf({ kind }: Pick<Subscription, 'kind'>): Kind {
  return KINDS[kind];
}

export function urlOf(subscription: Pick<Subscription, 'kind' | 'url'>): string | undefined {
  return subscription.url ?? kindOf(subscription).url;
}

export function intervalOf(subscription: Pick<Subscription, 'kind' | 'interval_seconds'>): number {
  return subscription.interval_seconds ?? kindOf(subscription).intervalSeconds;
}

/** Undefined if it isn't on the schedule. One that has never been tried has been due for ever. */
export function nextSyncAt(subscription: Subscription): Date | undefined {
  const { enabled, retry_at, last_attempt_at } = subscription;
  if (!enabled || urlOf(subscription) === undefined) return undefined;
  return retry_at ?? new Date(last_attempt_at ? last_attempt_at.getTime() + intervalOf(subscription) * 1000 : 0);
}

/** Doubles with each failure in a row, and is never sooner than the publisher allows or asked for. */
export function retryDelayMs(
  subscription: Pick<Subscription, 'kind' | 'interval_seconds'>,
  failures: number,
  retryAfterMs = 0,
): number {
  const first = Math.min(FIRST_RETRY_SECONDS, intervalOf(subscription));
  const doubled = Math.min(first * 2 ** (failures - 1), LONGEST_RETRY_SECONDS);
  const seconds = Math.max(doubled, kindOf(subscription).leastIntervalSeconds ?? 0);
  return Math.max(seconds * 1000, Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS));
}

/** The source before its operator changes anything. A mirror of a public source keeps that source's terms. */
export function initialSource({ name, kind }: Pick<Subscription, 'name' | 'kind'>): Source {
  if (isPublicSource(kind)) return { ...defaultSource(kind), name };
  return defaultSource(name, DEFAULT_FEEDS.find((feed) => feed.name === name)?.publisher);
}
