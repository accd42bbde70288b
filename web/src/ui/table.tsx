import type { ComponentChildren, VNode } from 'preact';
import type { Pages } from '../api/hooks.js';
import { formatDistance, formatTime } from '../text/format.js';
import { Loaded } from './states.js';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  kind?: 'number' | 'buttons';
}

interface TableProps<Row> {
  columns: Column<Row>[];
  /** Needed where rows hold buttons, so that an open dialog stays with its row when the list changes. */
  keyOf?: (row: Row) => string;
}

export function Table<Row>({ rows, columns, keyOf }: TableProps<Row> & { rows: readonly Row[] }): VNode {
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {columns.map(({ title, kind }) => (
              <th key={title} scope="col" class={kind}>
                <span class={kind === 'buttons' ? 'unseen' : undefined}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index}>
              {columns.map(({ title, cell, kind }) => (
                <td key={title} class={kind}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function More({ of }: { of: Pages<unknown> }): VNode | null {
  if (!of.more) return null;
  return (
    <button type="button" class="more" onClick={of.more}>
      Show more
    </button>
  );
}

export function PagedTable<Row>({
  pages,
  empty,
  ...table
}: TableProps<Row> & { pages: Pages<Row>; empty: VNode }): VNode {
  return (
    <div class="panel">
      <Loaded from={pages}>{(rows) => (rows.length > 0 ? <Table rows={rows} {...table} /> : empty)}</Loaded>
      <More of={pages} />
    </div>
  );
}

/** A time as its distance from now. */
export function When({ time, otherwise = 'Never' }: { time: string | null | undefined; otherwise?: string }): VNode {
  if (!time) return <span class="muted">{otherwise}</span>;
  return (
    <time dateTime={time} title={formatTime(time)}>
      {formatDistance(time)}
    </time>
  );
}
