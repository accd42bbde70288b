import { CatalogueLayer } from '../../domain/index.js';
import type { View } from '../snapshot/view.js';
import { readRecords } from '../store/read-records.js';
import { partsHolding } from '../store/source.js';
import { PRODUCT_NAMES } from './records.js';

interface ProductNames {
  readonly version: number;
  readonly count: number;
  readonly partIds: readonly number[];
  readonly layers: readonly CatalogueLayer[];
}

const MAX_LAYERS = 24;

/** Imports nearly always only add names, so a snapshot shares the last one's and reads the few that are new. */
export const PRODUCT_NAME_LAYERS: View<ProductNames> = {
  name: 'product names',
  tables: [PRODUCT_NAMES.name],

  async build({ database, knowledge, previous, pause }) {
    const { version } = knowledge;
    const parts = partsHolding(knowledge.parts.values(), PRODUCT_NAMES);
    const partIds = parts.map(({ id }) => id);
    const count = parts.reduce((sum, { counts }) => sum + (counts[PRODUCT_NAMES.name] ?? 0), 0);
    const readSince = async (since: number): Promise<{ layer: CatalogueLayer; added: number }> => {
      const layer = new CatalogueLayer();
      let added = 0;
      const selection = { version, partIds, columns: [], where: `from_version > ${since}` };
      for await (const page of readRecords(database, PRODUCT_NAMES, selection)) {
        for (const { key } of page) layer.add(key);
        added += page.length;
        await pause();
      }
      return { layer, added };
    };

    if (
      previous &&
      previous.version < version &&
      previous.layers.length < MAX_LAYERS &&
      previous.partIds.every((id) => partIds.includes(id))
    ) {
      const { layer, added } = await readSince(previous.version);
      if (previous.count + added === count)
        return { version, count, partIds, layers: added > 0 ? [...previous.layers, layer] : previous.layers };
    }
    return { version, count, partIds, layers: [(await readSince(0)).layer] };
  },
};
