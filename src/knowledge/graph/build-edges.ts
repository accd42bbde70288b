import { compareText, latestOf, toScore } from '../../domain/index.js';
import { eachSliced } from '../snapshot/time-slicer.js';
import type { Pause } from '../snapshot/view.js';
import type { Trust } from '../store/source.js';
import type { DraftEntity } from './build-entities.js';
import type { Edge, Link } from './entity.js';
import type { Reference } from './records.js';

const STATED: Record<Trust, number> = { vendor: 0.7, curated: 0.65, community: 0.5 };
const INFERRED_SHARE = 0.7;
const PER_CITATION = 0.05;
const MOST_CITATIONS = 4;
const RETIRED_SHARE = 0.3;

/** 0..1: how far one link can be relied on. */
export function linkSupport({ part, body }: Link): number {
  const stated = STATED[part.source.trust] + PER_CITATION * Math.min(body.citations?.length ?? 0, MOST_CITATIONS);
  return toScore(stated * (body.inferred ? INFERRED_SHARE : 1) * (body.status ? RETIRED_SHARE : 1));
}

interface DraftEdge extends Edge {
  active: boolean;
  links: Link[];
  support: number;
  lastSeen: string | undefined;
}

/** Joins the links between the same two entities into edges, and hangs each on both its ends. */
export async function buildEdges(
  links: readonly Link[],
  entityOf: (reference: Reference, link: Link) => DraftEntity | undefined,
  pause: Pause,
): Promise<Edge[]> {
  const edges: DraftEdge[] = [];
  await eachSliced(links, pause, (link) => {
    const { predicate } = link.body;
    const to = entityOf(link.body.to, link);
    const from = to && entityOf(link.body.from, link);
    if (!from || !to || from === to) return;
    const fewer = from.outgoing.length < to.incoming.length ? from.outgoing : to.incoming;
    const known = fewer.find((edge) => edge.to === to && edge.from === from && edge.predicate === predicate);
    if (known) return void (known as DraftEdge).links.push(link);
    const edge: DraftEdge = { from, predicate, to, active: false, links: [link], support: 0, lastSeen: undefined };
    from.outgoing.push(edge);
    to.incoming.push(edge);
    edges.push(edge);
  });

  await eachSliced(edges, pause, (edge) => {
    edge.links.sort((a, b) => linkSupport(b) - linkSupport(a) || compareText(a.evidenceId, b.evidenceId));
    edge.active = edge.links.some(({ body }) => !body.status);
    // A source that repeats itself is still one source.
    const independent = edge.links.filter(
      ({ part }, at) => edge.links.findIndex((link) => link.part.source.name === part.source.name) === at,
    );
    edge.support = toScore(1 - independent.reduce((doubt, link) => doubt * (1 - linkSupport(link)), 1));
    edge.lastSeen = latestOf(edge.links.map(({ body }) => body.lastSeen ?? body.date));
  });
  return edges;
}

export function sortEdges(entity: DraftEntity): void {
  const order = (end: 'from' | 'to') => (a: Edge, b: Edge) =>
    b.support - a.support || compareText(a[end].id, b[end].id) || compareText(a.predicate, b.predicate);
  entity.outgoing.sort(order('to'));
  entity.incoming.sort(order('from'));
}
