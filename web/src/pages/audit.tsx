import type { VNode } from 'preact';
import { defangText } from '../../../src/domain/observables/defang.js';
import { usePages } from '../api/hooks.js';
import type { AuditEntry } from '../api/types.js';
import { formatTime } from '../text/format.js';
import { Badge, Page } from '../ui/layout.js';
import { Empty } from '../ui/states.js';
import { type Column, PagedTable } from '../ui/table.js';

function describe(details: object): string {
  return Object.entries(details)
    .map(
      ([name, value]) =>
        `${name}: ${typeof value === 'string' ? value : JSON.stringify(value).replaceAll('","', '", "')}`,
    )
    .join(' · ');
}

const COLUMNS: Column<AuditEntry>[] = [
  { title: 'Time', cell: ({ at }) => <time dateTime={at}>{formatTime(at)}</time> },
  { title: 'Who', cell: ({ actor }) => actor },
  { title: 'Action', cell: ({ action }) => <Badge>{action}</Badge> },
  { title: 'Target', cell: ({ target }) => <code>{defangText(target)}</code> },
  { title: 'Details', cell: ({ details }) => <span class="muted small prose">{describe(details)}</span> },
];

export function AuditPage(): VNode {
  return (
    <Page title="Audit log" hint="Every change to this installation, newest first.">
      <PagedTable
        pages={usePages<AuditEntry>('/v2/admin/audit', 'entries')}
        columns={COLUMNS}
        empty={<Empty icon="list" title="Nothing has been changed yet" />}
      />
    </Page>
  );
}
