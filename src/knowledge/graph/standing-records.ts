import { compareText } from '../../domain/index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import type { Pause } from '../snapshot/view.js';
import type { Entry, Link } from './entity.js';
import type { StoredGraphRow } from './graph.repository.js';
import { graphEvidenceId } from './records.js';

/** Where several parts of a source hold a record, as ATT&CK's domains do, its latest revision stands for it. */
export async function standingRecords(
  rows: Iterable<StoredGraphRow>,
  knowledge: Knowledge,
  pause: Pause,
): Promise<{ entries: Entry[]; links: Link[] }> {
  const latest = new Map<string, { row: StoredGraphRow; record: Entry | Link }>();
  for (const row of rows) {
    const part = knowledge.partOf(row);
    if (!part) continue;
    const evidenceId = graphEvidenceId(row.kind, part.source.name, row.key);
    const rival = latest.get(evidenceId);
    if (!rival || (row.revision - rival.row.revision || compareText(rival.record.part.name, part.name)) > 0) {
      const record = { key: row.key, evidenceId, part, restricted: row.tlp > 0, body: row.body } as Entry | Link;
      latest.set(evidenceId, { row, record });
    }
    await pause();
  }

  const entries: Entry[] = [];
  const links: Link[] = [];
  for (const { row, record } of latest.values()) {
    if (row.body.status === 'withdrawn') continue;
    if (row.kind === 'entry') entries.push(record as Entry);
    else links.push(record as Link);
  }
  return { entries, links };
}
