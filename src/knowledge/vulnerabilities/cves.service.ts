import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import { type Identity, memoised } from '../../domain/index.js';
import { graphOf } from '../graph/graph.view.js';
import type { Inquiry } from '../snapshot/inquiry.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { CveFacts, type CveRows } from './cve-facts.js';
import { CveRepository } from './cve.repository.js';
import { vulnerabilityIndexOf } from './vulnerability-index.view.js';

const NAMES_A_QUERY = 500;
/** Counted in ranges, of which one record may have thousands. */
const RANGES_KEPT = 25_000;

interface Reader {
  readonly loader: DataLoader<string, CveRows>;
  readonly lately: LRUCache<string, CveFacts>;
}

/** Looks CVEs up. Those that aren't in memory are read from the database, where concurrent requests share a query. */
@Injectable()
export class Cves {
  private readonly readerOf = memoised((knowledge: Knowledge): Reader => ({
    loader: new DataLoader((names: readonly string[]) => this.repository.rowsOf(names, knowledge), {
      cache: false,
      maxBatchSize: NAMES_A_QUERY,
      batchScheduleFn: setImmediate,
    }),
    lately: new LRUCache({ maxSize: RANGES_KEPT }),
  }));

  constructor(private readonly repository: CveRepository) {}

  async facts(cve: Identity, inquiry: Inquiry): Promise<CveFacts> {
    const { loader, lately } = this.readerOf(inquiry.knowledge);
    const held = vulnerabilityIndexOf(inquiry).facts(cve.id) ?? lately.get(cve.id);
    if (held) return held;
    const facts = new CveFacts(cve, await loader.load(cve.name), graphOf(inquiry).entity(cve.id));
    lately.set(cve.id, facts, { size: facts.listings.reduce((size, { spans }) => size + 5 + spans.length, 10) });
    return facts;
  }

  count(inquiry: Inquiry): Promise<number> {
    return this.repository.count(
      inquiry.knowledge,
      graphOf(inquiry)
        .ofType('cve')
        .map(({ name }) => name),
    );
  }
}
