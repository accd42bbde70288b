import { nameKey, withoutGenericWord } from '../../domain/index.js';
import { GRAPH, NameIndex, type View } from '../../knowledge/index.js';
import { NearNames } from './near-names.js';

/** The graph's names as people shorten and mistype them. */
export interface Spellings {
  readonly shortened: NameIndex;
  readonly near: NearNames;
}

const SHORTEST_STEM = 3;

export const SPELLINGS: View<Spellings> = {
  name: 'spellings',
  tables: [],
  uses: [GRAPH],
  async build({ knowledge, pause }) {
    const shortened = new NameIndex();
    const near = new NearNames();
    for (const [key, holdings] of knowledge.view(GRAPH).names.entries()) {
      if (holdings.some(({ kind }) => kind !== 'external_id')) near.add(key);
      for (const holding of holdings) {
        const { type } = holding.entity;
        const stem = type === 'actor' || type === 'malware' ? withoutGenericWord(holding.name)?.stem : undefined;
        if (stem !== undefined && nameKey(stem).length >= SHORTEST_STEM) shortened.add(holding, stem);
      }
      await pause();
    }
    return { shortened, near };
  },
};
