import type { InputFile } from '../../../files/input-file.js';
import { dateOrderOf } from '../../reading/file-dates.js';
import type { JsonObject } from '../../reading/json-values.js';
import { allNamedRows, type NamedCells, type Table, tableWith } from '../../reading/table.js';
import { type DateOrder, readTime } from '../../reading/times.js';
import { groupBy } from '../../../../domain/index.js';

const TAG = /(?:[^,"]|"[^"]*")+/g;

export function csvExportOf(file: InputFile): Table | undefined {
  return tableWith(file, [['event_id', 'type', 'value', 'to_ids']]);
}

/** The events of MISP's CSV export by their numbers, laid out as its JSON has them. */
export async function csvEvents(file: InputFile, table: Table): Promise<[number: string, event: JsonObject][]> {
  const order = await dateOrderOf(file);
  const attributes = (await allNamedRows(file, table)).filter(({ value }) => value);
  return [...groupBy(attributes, (row) => row.event_id ?? '')].map(([number, rows]) => [number, eventOf(rows, order)]);
}

function eventOf(rows: readonly NamedCells[], order: DateOrder | undefined): JsonObject {
  const [first = {}] = rows;
  const byObject = groupBy(rows, (row) => row.object_uuid ?? '');
  const loose = byObject.get('') ?? [];
  byObject.delete('');
  const attributeOf = (row: NamedCells): JsonObject => ({
    ...row,
    timestamp: readTime(row.date ?? row.timestamp, order),
    first_seen: readTime(row.first_seen, order),
    last_seen: readTime(row.last_seen, order),
    Tag: row.attribute_tag?.match(TAG),
  });
  return {
    info: first.event_info,
    date: readTime(first.event_date, order),
    Orgc: { name: first.event_source_org },
    Tag: [...new Set(rows.flatMap((row) => row.event_tag?.match(TAG) ?? []))],
    Attribute: loose.map(attributeOf),
    Object: [...byObject.values()].map((members) => ({
      name: members[0]?.object_name,
      Attribute: members.map(attributeOf),
    })),
  };
}
