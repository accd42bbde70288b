import { nameKey, withoutGenericWord } from '../../domain/index.js';
import { GRAPH, NameIndex, Strength, type View } from '../../knowledge/index.js';
import { NearNames } from './near-names.js';

/** The graph's names as people shorten and mistype them. */
export interface Spellings {
  readonly shortened: NameIndex;
  /** `Pegasus for iOS` and `Pegasus for Android`, under `Pegasus`. */
  readonly platformVariants: NameIndex;
  readonly near: NearNames;
}

const SHORTEST_STEM = 3;
const FOR_A_PLATFORM = /^(.+) for (?:Android|iOS|Linux|macOS|Windows)$/;

export const SPELLINGS: View<Spellings> = {
  name: 'spellings',
  tables: [],
  uses: [GRAPH],
  async build({ knowledge, pause }) {
    const shortened = new NameIndex();
    const platformVariants = new NameIndex();
    const near = new NearNames();
    for (const [key, holdings] of knowledge.view(GRAPH).names.entries()) {
      if (holdings.some(({ kind }) => kind !== 'external_id')) near.add(key);
      for (const holding of holdings) {
        const { type } = holding.entity;
        const stem = type === 'actor' || type === 'malware' ? withoutGenericWord(holding.name)?.stem : undefined;
        if (stem !== undefined && nameKey(stem).length >= SHORTEST_STEM) shortened.add(holding, stem);
        const family = holding.strength === Strength.attackName ? FOR_A_PLATFORM.exec(holding.name)?.[1] : undefined;
        if (family !== undefined) platformVariants.add(holding, family);
      }
      await pause();
    }
    return { shortened, platformVariants, near };
  },
};
