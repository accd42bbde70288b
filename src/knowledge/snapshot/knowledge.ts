import { tlpLevel } from '../../domain/index.js';
import type { Manifest } from '../store/manifest.js';
import type { Part, Source } from '../store/source.js';
import type { View } from './view.js';

/** One version of everything known. Immutable once served; rows in PostgreSQL are read with `visibleAt(version)`. */
export class Knowledge {
  readonly version: number;
  readonly sources: ReadonlyMap<string, Source>;
  readonly parts: ReadonlyMap<number, Part>;
  /** For each table, the last version that changed it. */
  readonly tableVersions: Readonly<Record<string, number>>;

  constructor(
    manifest: Manifest,
    private readonly views: ReadonlyMap<View<unknown>, unknown> = new Map(),
  ) {
    this.version = manifest.version;
    this.tableVersions = manifest.tableVersions;
    this.sources = new Map(manifest.sources.map((source) => [source.name, source]));
    this.parts = new Map(
      manifest.parts.flatMap((part) => {
        const source = this.sources.get(part.source);
        return source ? [[part.id, { ...part, source, licence: part.licence ?? source.licence }]] : [];
      }),
    );
  }

  view<Value>(view: View<Value>): Value {
    if (!this.views.has(view)) throw new Error(`The view "${view.name}" is not registered`);
    return this.views.get(view) as Value;
  }

  has(view: View<unknown>): boolean {
    return this.views.has(view);
  }

  /** The part of a stored row, unless its source no longer admits the row's TLP level. Drop the row if undefined. */
  partOf(row: { readonly part_id: number; readonly tlp: number }): Part | undefined {
    const part = this.parts.get(row.part_id);
    return part && (row.tlp === 0 || row.tlp <= tlpLevel(part.source.maxTlp)) ? part : undefined;
  }
}
