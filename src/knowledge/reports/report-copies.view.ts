import type { View } from '../snapshot/view.js';
import type { StoredRow } from '../store/read-records.js';
import { partsHolding } from '../store/source.js';
import { ReportCopy } from './report.js';
import { REPORTS, type ReportRow } from './report-record.js';
import { ReportRepository } from './report.repository.js';

interface ReportCopies {
  readonly version: number;
  readonly changedIn: ReadonlyMap<number, number>;
  readonly byPart: ReadonlyMap<number, ReadonlyMap<string, ReportCopy>>;
}

/** The stored reports without their text. A row is read once, and shared with later snapshots. */
export const REPORT_COPIES: View<ReportCopies> = {
  name: 'report copies',
  tables: [REPORTS.name],
  async build({ database, knowledge, previous }) {
    // A cursor can ask for a version before the one being served.
    const since = previous && previous.version < knowledge.version ? previous.version : 0;
    const byPart = new Map<number, ReadonlyMap<string, ReportCopy>>();
    const changed = new Map<number, Map<string, ReportCopy>>();
    const parts = partsHolding(knowledge.parts.values(), REPORTS);
    for (const { id, changedIn } of parts) {
      const held = previous?.changedIn.get(id) === changedIn ? previous.byPart.get(id) : undefined;
      if (held) byPart.set(id, held);
      else changed.set(id, new Map());
    }

    const repository = new ReportRepository(database, knowledge.version);
    const heldBefore = [...changed.keys()].filter((id) => previous?.byPart.has(id));
    for await (const page of repository.kept(heldBefore, since)) {
      for (const { part_id, key } of page) {
        const copy = previous?.byPart.get(part_id)?.get(key);
        if (copy) changed.get(part_id)?.set(copy.uuid, copy);
      }
    }
    for await (const page of repository.added([...changed.keys()], since)) {
      for (const copy of copiesIn(page)) changed.get(copy.partId)?.set(copy.uuid, copy);
    }
    return {
      version: knowledge.version,
      changedIn: new Map(parts.map(({ id, changedIn }) => [id, changedIn])),
      byPart: new Map([...byPart, ...changed]),
    };
  },
};

function copiesIn(page: readonly (StoredRow & Omit<ReportRow, 'text'>)[]): ReportCopy[] {
  const aligned = (length: number): number => (length + 3) & ~3;
  const sizes = page.map(
    ({ terms, details }) => Buffer.byteLength(terms, 'base64') + aligned(Buffer.byteLength(details)),
  );
  const bytes = Buffer.from(new ArrayBuffer(sizes.reduce((sum, size) => sum + size, 0)));
  let end = 0;
  return page.map(({ part_id, key, tlp, card, terms, details }) => {
    const termsStart = aligned(end);
    const detailsStart = termsStart + bytes.write(terms, termsStart, 'base64');
    end = detailsStart + bytes.write(details, detailsStart);
    return new ReportCopy(key, part_id, tlp, card, bytes, termsStart, detailsStart, end);
  });
}
