import { Injectable } from '@nestjs/common';
import { distinctBy, THREAT_TYPES, toScore } from '../../domain/index.js';
import {
  type Edge,
  edgesFrom,
  edgesTo,
  type Entity,
  graphOf,
  type Inquiry,
  KEV_FORMAT,
  type Link,
  linkSupport,
  type Predicate,
  tierOf,
} from '../../knowledge/index.js';
import {
  ACTIVITY_PREDICATES,
  ASSOCIATED_TYPE,
  byWeight,
  type Claim,
  type ClaimType,
  type Evidence,
  type EvidenceFinder,
  type Finding,
  type Stance,
} from '../evidence.js';
import { describeEntry, describeLink } from './describe-graph-record.js';

const KEV_SCORE = 0.99;
const PROFILE_SCORE = { highest: 0.95, perTier: 0.15 };
/** What is true of a group that uses a malware says only so much about the malware. */
const SECOND_HAND_SHARE = 0.6;
/** Shorter lists are ranked again for each request. */
const WORTH_KEEPING = 24;

interface GraphFinding extends Finding {
  /** The sector that it is about, if any. */
  readonly sectorId?: string | undefined;
}

/** The graph's entries and links, as evidence. */
@Injectable()
export class GraphEvidenceFinder implements EvidenceFinder {
  readonly prefixes = ['entry', 'link'];
  private readonly ranked = new WeakMap<Entity, Map<ClaimType, GraphFinding[]>>();

  find({ subject, type, sectorIds, limit }: Claim, inquiry: Inquiry): Finding[] {
    const entity = graphOf(inquiry).entity(subject.id);
    if (!entity) return [];
    const findings = this.rankedFindings(entity, type);
    if (!sectorIds || (type !== 'sector_targeting' && type !== 'relevance_to_environment'))
      return findings.slice(0, limit);
    return findings.filter(({ sectorId }) => sectorId === undefined || sectorIds.has(sectorId));
  }

  private rankedFindings(entity: Entity, claim: ClaimType): GraphFinding[] {
    const byClaim = this.ranked.get(entity);
    const kept = byClaim?.get(claim);
    if (kept) return kept;
    const findings = distinctBy(findingsOf(entity, claim).sort(byWeight), ({ id }) => id);
    if (findings.length >= WORTH_KEEPING)
      this.ranked.set(entity, (byClaim ?? new Map<ClaimType, GraphFinding[]>()).set(claim, findings));
    return findings;
  }

  hydrate(id: string, inquiry: Inquiry): Evidence | undefined {
    const found = graphOf(inquiry).evidence(id);
    if (!found) return undefined;
    return 'entry' in found ? describeEntry(found.entry, found.entity) : describeLink(found.link, found.edge);
  }
}

function findingsOf(entity: Entity, claim: ClaimType): GraphFinding[] {
  const edges = [...entity.outgoing, ...entity.incoming].filter(({ active }) => active);
  const withPredicate = (...predicates: readonly Predicate[]): Edge[] =>
    edges.filter(({ predicate }) => predicates.includes(predicate));
  const kevListing = (stance: Stance): GraphFinding[] =>
    entryFindings(entity, stance).filter(({ score }) => score === KEV_SCORE);

  switch (claim) {
    case 'active_exploitation':
      return [...kevListing('supports'), ...linkFindings(withPredicate('exploits'))];
    case 'observed_in_the_wild':
      return [
        ...(THREAT_TYPES.has(entity.type)
          ? entryFindings(entity, 'supports')
          : [...kevListing('supports'), ...entryFindings(entity, 'contextual')]),
        ...linkFindings(withPredicate(...ACTIVITY_PREDICATES)),
      ];
    case 'relevance_to_environment':
      return [
        // A request names no country, so a targeted one can't show that the threat is relevant to the caller.
        ...withPredicate('targets').flatMap((edge) =>
          linkFindings([edge], edge.to.type === 'sector' ? undefined : 'contextual'),
        ),
        ...secondHandTargeting(entity),
        ...entryFindings(entity, 'contextual'),
      ];
    case 'sector_targeting':
      return [
        ...linkFindings(withPredicate('targets').filter(({ to }) => to.type === 'sector')),
        ...secondHandTargeting(entity),
      ];
    default:
      return linkFindings(
        edges.filter(({ from, to }) => (from === entity ? to : from).type === ASSOCIATED_TYPE[claim]),
      );
  }
}

function entryFindings(entity: Entity, stance: Stance): GraphFinding[] {
  return entity.entries
    .filter(({ body }) => !body.status || !entity.active)
    .map((entry) => ({
      id: entry.evidenceId,
      stance: entry.body.status ? 'contextual' : stance,
      score:
        entry.part.format === KEV_FORMAT
          ? KEV_SCORE
          : toScore(PROFILE_SCORE.highest - PROFILE_SCORE.perTier * tierOf(entry)),
      describe: () => describeEntry(entry, entity),
    }));
}

/** A class, since tens of thousands are kept and a closure in each would triple their size. */
class LinkFinding implements GraphFinding {
  constructor(
    private readonly link: Link,
    private readonly edge: Edge,
    readonly stance: Stance,
    readonly score: number,
  ) {}

  get id(): string {
    return this.link.evidenceId;
  }

  get sectorId(): string | undefined {
    return this.edge.to.type === 'sector' ? this.edge.to.id : undefined;
  }

  describe(): Evidence {
    return describeLink(this.link, this.edge);
  }
}

function linkFindings(edges: readonly Edge[], stance?: Stance, share = 1): GraphFinding[] {
  return edges.flatMap((edge) =>
    edge.links
      .filter(({ body }) => !body.status)
      .map(
        (link) =>
          new LinkFinding(
            link,
            edge,
            stance ?? (edge.predicate === 'related_to' ? 'contextual' : 'supports'),
            toScore(linkSupport(link) * share),
          ),
      ),
  );
}

/** The sectors targeted by those who use or exploit an entity, and by an actor's campaigns. */
function secondHandTargeting(entity: Entity): GraphFinding[] {
  const users = (['uses', 'exploits', 'attributed_to'] as const).flatMap((predicate) => edgesTo(entity, predicate));
  const targeting = users.flatMap(({ from }) => edgesFrom(from, 'targets')).filter(({ to }) => to.type === 'sector');
  return linkFindings(targeting, 'contextual', SECOND_HAND_SHARE);
}
