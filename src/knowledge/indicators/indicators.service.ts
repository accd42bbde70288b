import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import {
  DAY_MS,
  hostOf,
  type Identity,
  memoised,
  type Observable,
  parentDomains,
  readObservable,
  registeredDomain,
} from '../../domain/index.js';
import { Settings } from '../../platform/index.js';
import type { Inquiry } from '../snapshot/inquiry.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { type Evaluation, type Listing, stateOf } from './listing.js';
import { ListingRepository } from './listing.repository.js';
import { locatorOf } from './records.js';
import { isAboveSuspicion, type Reputation, reputationListsOf, reputationOf } from './reputation.js';
import { MAIL_PROVIDERS } from './warning-classes.js';

/** How a listing of another value bears on the subject, from the closest tie to the loosest. */
export const TIES = ['url_variant', 'host', 'sender_domain', 'parent_domain', 'hosted_url'] as const;
export type Tie = (typeof TIES)[number];

interface Neighbour {
  readonly tie: Tie;
  readonly listing: Listing;
}

/** All that is held about one value. */
export interface Dossier {
  readonly subject: Observable;
  readonly evaluation: Evaluation;
  /** Its listings, newest first. A hash has those of the same file's other hashes too. */
  readonly listings: readonly Listing[];
  readonly reputation: Reputation;
  /** That of a URL's host, or of a sender's domain. */
  readonly hostReputation: Reputation | undefined;
  /** Listings of related values. They are sought only when the value has no active listing of its own. */
  readonly neighbours: readonly Neighbour[];
}

interface Loaders {
  readonly byId: DataLoader<string, readonly Listing[]>;
  readonly byLocator: DataLoader<string, readonly Listing[]>;
}

const URLS_READ_OF_A_HOST = 5;
const KEYS_A_QUERY = 1000;
const NONE: readonly never[] = [];

/** Looks values up. The look-ups of concurrent requests share one query. */
@Injectable()
export class Indicators {
  private readonly loadersOf = memoised((knowledge: Knowledge): Loaders => ({
    byId: sharedQuery((ids) => this.repository.byIndicator(knowledge, ids)),
    byLocator: sharedQuery((locators) => this.repository.byLocator(knowledge, locators, URLS_READ_OF_A_HOST)),
  }));

  constructor(
    private readonly repository: ListingRepository,
    private readonly settings: Settings,
  ) {}

  /** Replies depend on the day and not the hour, so they judge as the day's first feed publication does. */
  evaluationOf({ day }: Inquiry): Evaluation {
    return { now: day * DAY_MS, lifetimes: this.settings.feedLifetimeDays };
  }

  /** The listings of exactly this value, newest first. */
  listings(id: string, { knowledge, call }: Inquiry): Promise<readonly Listing[]> {
    // Resolution and the work that follows it ask for the same value.
    return call.once(`listings ${id}`, () => this.loadersOf(knowledge).byId.load(id));
  }

  async dossier(identity: Identity, inquiry: Inquiry): Promise<Dossier> {
    const subject = observableOf(identity);
    const evaluation = this.evaluationOf(inquiry);
    const lists = reputationListsOf(inquiry.knowledge);
    const host = hostOf(subject);
    const listings = await this.withSameFile(await this.listings(subject.id, inquiry), inquiry);
    const isListed = listings.some((listing) => stateOf(listing, evaluation) === 'active');
    return {
      subject,
      evaluation,
      listings,
      reputation: reputationOf(subject, lists, evaluation.now),
      hostReputation: host && reputationOf(host, lists, evaluation.now),
      neighbours: isListed ? NONE : await this.neighboursOf(subject, inquiry),
    };
  }

  private async withSameFile(own: readonly Listing[], inquiry: Inquiry): Promise<readonly Listing[]> {
    const standing = own.filter(({ standing }) => standing !== 'withdrawn');
    const ids = new Set(standing.flatMap(({ details }) => details.same_file ?? NONE));
    if (ids.size === 0) return own;
    const others = (await Promise.all([...ids].sort().map((id) => this.listings(id, inquiry)))).flat();
    const all = [...own];
    // A record that lists several hashes of the file is one listing, not several.
    for (const other of others) {
      const isRepeat = ({ part, indicator, standing: held }: Listing): boolean =>
        part === other.part && held === other.standing && other.details.same_file?.includes(indicator.id) === true;
      if (!all.some(isRepeat)) all.push(other);
    }
    return all.sort((a, b) => b.freshAt - a.freshAt);
  }

  private async neighboursOf(subject: Observable, inquiry: Inquiry): Promise<Neighbour[]> {
    const { byLocator } = this.loadersOf(inquiry.knowledge);
    const sought: [Tie, Promise<readonly Listing[]>][] = this.hostsAbove(subject, inquiry).map(([tie, { id }]) => [
      tie,
      this.listings(id, inquiry),
    ]);
    if (subject.type === 'url') sought.unshift(['url_variant', byLocator.load(locatorOf(subject))]);
    if (subject.type === 'ip' || subject.type === 'domain') sought.push(['hosted_url', byLocator.load(subject.name)]);
    const found = await Promise.all(
      sought.map(async ([tie, listings]) => (await listings).map((listing) => ({ tie, listing }))),
    );
    return found.flat().filter(({ listing }) => listing.indicator.id !== subject.id && listing.standing === undefined);
  }

  /** The hosts whose listing would reflect on a value: up to the registered domain, and none that others share. */
  private hostsAbove(subject: Observable, inquiry: Inquiry): [Tie, Observable][] {
    const host = subject.type === 'domain' ? subject : hostOf(subject);
    if (!host || (subject.type === 'email' && MAIL_PROVIDERS.has(host.name))) return [];
    const lists = reputationListsOf(inquiry.knowledge);
    const registered = host.type === 'domain' ? registeredDomain(host.name) : undefined;
    const parents =
      registered === undefined ? [] : parentDomains(host.name).filter(({ length }) => length >= registered.length);
    const above = [host, ...parents.flatMap((name) => readObservable(name) ?? [])].slice(host === subject ? 1 : 0);
    const firstClear = above.findIndex((value) => isAboveSuspicion(reputationOf(value, lists, inquiry.day * DAY_MS)));
    const ownTie = subject.type === 'email' ? 'sender_domain' : 'host';
    return above
      .slice(0, firstClear < 0 ? undefined : firstClear)
      .map((value) => [value === host ? ownTie : 'parent_domain', value]);
  }
}

/** An identity with its host and kind of hash. */
function observableOf(identity: Identity): Observable {
  const read = readObservable(identity.name);
  return read?.id === identity.id ? read : (identity as Observable);
}

function sharedQuery(
  query: (keys: string[]) => Promise<ReadonlyMap<string, readonly Listing[]>>,
): DataLoader<string, readonly Listing[]> {
  return new DataLoader(
    async (keys: readonly string[]) => {
      const found = await query([...new Set(keys)]);
      return keys.map((key) => found.get(key) ?? NONE);
    },
    // Each request is a task of its own, so a batch must stay open for a whole turn of the event loop.
    { cache: false, maxBatchSize: KEYS_A_QUERY, batchScheduleFn: (dispatch) => void setImmediate(dispatch) },
  );
}
