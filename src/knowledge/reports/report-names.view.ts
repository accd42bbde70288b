import { wordsOf } from '../../domain/index.js';
import { EXTRACTOR, type Extractor } from '../extraction/index.js';
import type { View } from '../snapshot/view.js';
import type { ReportCopy } from './report.js';
import { REPORT_COPIES } from './report-copies.view.js';
import { prominenceOf } from './report-terms.js';
import { ReportRepository } from './report.repository.js';

/** An entity that a report names. */
export interface Naming {
  readonly id: string;
  readonly confidence: number;
  readonly prominence: number;
}

export interface ReportNames {
  readonly version: number;
  readonly fingerprint: string;
  readonly byCopy: ReadonlyMap<ReportCopy, readonly Naming[]>;
}

/** A name that more entities share than this ties a report to none of them. */
const MAX_HOLDERS = 2;
const NONE: readonly Naming[] = [];

/**
 * The names in each report, by the current graph, so that nothing depends on the order of imports.
 * A text is read again only when the graph's names have changed.
 */
export const REPORT_NAMES: View<ReportNames> = {
  name: 'report names',
  tables: [],
  uses: [REPORT_COPIES, EXTRACTOR],
  async build({ database, knowledge, previous, pause }) {
    const extractor = knowledge.view(EXTRACTOR);
    const { byPart } = knowledge.view(REPORT_COPIES);
    const held = previous?.fingerprint === extractor.fingerprint ? previous : undefined;
    const byCopy = new Map<ReportCopy, readonly Naming[]>();
    const unreadParts: number[] = [];
    for (const [partId, copies] of byPart) {
      const sizeBefore = byCopy.size;
      for (const copy of held ? copies.values() : []) {
        const namings = held?.byCopy.get(copy);
        if (namings) byCopy.set(copy, namings);
      }
      if (byCopy.size - sizeBefore < copies.size) unreadParts.push(partId);
    }

    const since = held && held.version < knowledge.version ? held.version : 0;
    const reader = new NameReader(extractor);
    for await (const page of new ReportRepository(database, knowledge.version).texts(unreadParts, since)) {
      for (const { part_id, key, text } of page) {
        const copy = byPart.get(part_id)?.get(key);
        if (copy) byCopy.set(copy, reader.namingsIn(text, copy.card.title.length));
        const paused = pause();
        if (paused) await paused;
      }
    }
    return { version: knowledge.version, fingerprint: extractor.fingerprint, byCopy };
  },
};

class NameReader {
  /** Reports name the same few thousand entities in the same few ways, so equal namings are shared. */
  private readonly made = new Map<string, Naming[]>();

  constructor(private readonly extractor: Extractor) {}

  namingsIn(text: string, titleLength: number): readonly Naming[] {
    const words = wordsOf(text);
    const found = new Map<string, { times: number; confidence: number }>();
    for (const { start, entities, confidence } of this.extractor.names(text, {}, words)) {
      if (entities.length > MAX_HOLDERS) continue;
      for (const { id } of entities) {
        const earlier = found.get(id) ?? { times: 0, confidence };
        const times = earlier.times + (start < titleLength ? Infinity : 1);
        found.set(id, { times, confidence: Math.max(confidence, earlier.confidence) });
      }
    }
    if (!found.size) return NONE;
    return [...found].map(([id, { times, confidence }]) =>
      this.naming(id, confidence, prominenceOf(times, words.length)),
    );
  }

  private naming(id: string, confidence: number, prominence: number): Naming {
    const made = this.made.get(id) ?? [];
    let naming = made.find((other) => other.confidence === confidence && other.prominence === prominence);
    if (!naming) this.made.set(id, [...made, (naming = { id, confidence, prominence })]);
    return naming;
  }
}
