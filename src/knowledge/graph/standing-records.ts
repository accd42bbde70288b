import { compareText } from '../../domain/index.js';
import { eachSliced } from '../snapshot/time-slicer.js';
import type { Pause } from '../snapshot/view.js';
import type { Entry, Link } from './entity.js';

export type GraphRecord = ((Entry & { kind: 'entry' }) | (Link & { kind: 'link' })) & { readonly revision: number };

/** Where several parts of a source hold a record, as ATT&CK's domains do, its latest revision stands for it. */
export async function standingRecords(
  records: readonly GraphRecord[],
  pause: Pause,
): Promise<{ entries: Entry[]; links: Link[] }> {
  const latest = new Map<string, GraphRecord>();
  await eachSliced(records, pause, (record) => {
    const rival = latest.get(record.evidenceId);
    if (!rival || (record.revision - rival.revision || compareText(rival.part.name, record.part.name)) > 0)
      latest.set(record.evidenceId, record);
  });
  const standing = [...latest.values()].filter(({ body }) => body.status !== 'withdrawn');
  return {
    entries: standing.filter((record) => record.kind === 'entry'),
    links: standing.filter((record) => record.kind === 'link'),
  };
}
