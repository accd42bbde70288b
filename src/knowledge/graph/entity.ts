import type { Identity } from '../../domain/index.js';
import type { Part } from '../store/source.js';
import type { EntryRecord, LinkRecord, Predicate } from './records.js';

export interface Stored<Body> {
  readonly key: string;
  readonly evidenceId: string;
  readonly part: Part;
  /** Marked above TLP:CLEAR. */
  readonly restricted: boolean;
  readonly body: Body;
}

export type Entry = Stored<EntryRecord>;
export type Link = Stored<LinkRecord>;

/** The entries, from any number of sources, that describe one thing. */
export interface Entity extends Identity {
  readonly aliases: readonly string[];
  readonly externalIds: readonly string[];
  readonly active: boolean;
  readonly description: string | undefined;
  readonly platforms: readonly string[];
  /** Highest-ranking first. None for a CVE, country or sector that is only linked to. */
  readonly entries: readonly Entry[];
  /** Best supported first, then by the other end's id. Inactive edges are among them. */
  readonly outgoing: readonly Edge[];
  readonly incoming: readonly Edge[];
}

/** Every source's links of one predicate between two entities. */
export interface Edge {
  readonly from: Entity;
  readonly predicate: Predicate;
  readonly to: Entity;
  /** A link still stands. Either end may be retired all the same. */
  readonly active: boolean;
  /** Best first. */
  readonly links: readonly Link[];
  /** 0..1: how well the links support it. */
  readonly support: number;
  readonly lastSeen: string | undefined;
}

/** The standing edges of one predicate that lead from an entity to active entities. */
export function edgesFrom(entity: Entity, predicate: Predicate): Edge[] {
  return entity.outgoing.filter((edge) => edge.predicate === predicate && edge.active && edge.to.active);
}

/** The standing edges of one predicate that lead from active entities to an entity. */
export function edgesTo(entity: Entity, predicate: Predicate): Edge[] {
  return entity.incoming.filter((edge) => edge.predicate === predicate && edge.active && edge.from.active);
}

export function evidenceIdsOf({ links, active }: Edge): string[] {
  const standing = active && links.length > 1 ? links.filter(({ body }) => !body.status) : links;
  return standing.map((link) => link.evidenceId);
}
