import { type Identity, memoised } from '../domain/index.js';
import { type Entity, extractorOf, libraryOf, Prominence, type ReportLibrary } from '../knowledge/index.js';
import { behavioursIn } from './behaviours.js';
import type { Hunt } from './hunt.js';
import { byWorth, type Procedure } from './playbook.js';

/** Something that prose ties to a threat, though no source links the two. */
interface Hearsay {
  readonly entity: Entity;
  readonly account: string;
  readonly evidenceId: string;
}

const REPORTS_READ = 5;
const HEARSAY_SUPPORT = 0.4;
const TECHNIQUE = new Set(['technique'] as const);
const hearsayIn = memoised<ReportLibrary, Map<Entity, readonly Hearsay[]>>(() => new Map());

/** The techniques, malware and CVEs in a threat's descriptions, and in the reports whose titles name it. */
export function hearsayOn(threat: Entity, hunt: Hunt): readonly Hearsay[] {
  const kept = hearsayIn(libraryOf(hunt.inquiry));
  if (!kept.has(threat)) kept.set(threat, gather(threat, hunt));
  return kept.get(threat) ?? [];
}

function gather(threat: Entity, { inquiry, playbook: { graph } }: Hunt): Hearsay[] {
  const found = new Map<Entity, Hearsay>();
  const add = (identity: Identity | undefined, account: string, evidenceId: string): void => {
    const entity = identity && graph.entity(identity.id);
    if (entity?.active && entity !== threat && !found.has(entity)) found.set(entity, { entity, account, evidenceId });
  };
  for (const { body, evidenceId } of threat.entries) {
    for (const sentence of body.description?.split(/(?<=\.)\s+/) ?? []) {
      for (const number of behavioursIn(sentence))
        add(graph.names.entityNamed(number, TECHNIQUE), sentence, evidenceId);
      for (const { entities } of extractorOf(inquiry).extract(sentence)) {
        if (entities.length === 1) add(entities[0], sentence, evidenceId);
      }
    }
  }
  const library = libraryOf(inquiry);
  const about = library
    .reportsOf(threat.id)
    .filter((report) =>
      library.entitiesOf(report).some(({ entity, basis }) => entity.id === threat.id && basis === 'title'),
    );
  for (const report of about.slice(0, REPORTS_READ)) {
    for (const { entity, prominence } of library.entitiesOf(report)) {
      if (prominence > Prominence.passing)
        add(entity, `The report "${report.title}" names ${entity.name}.`, report.evidenceId);
    }
  }
  return [...found.values()];
}

export function reportedProcedures(threat: Entity, hunt: Hunt): Procedure[] {
  return hearsayOn(threat, hunt)
    .filter(({ entity }) => entity.type === 'technique')
    .map(({ entity, account, evidenceId }) => ({
      ...hunt.playbook.plainProcedure(entity),
      account,
      evidenceIds: [evidenceId],
      support: HEARSAY_SUPPORT,
    }))
    .sort(byWorth);
}
