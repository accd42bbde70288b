import { compareText } from '../../domain/index.js';
import type { CveFacts } from './cve-facts.js';

/** Arrays that grow by `push` hold room for 16 more, and most terms lead to one or two CVEs. */
const COPIED_UP_TO = 16;

/** CVEs that can be found by the terms of their products' names. */
export class CvesByTerm {
  private readonly lists = new Map<string, CveFacts[]>();

  add(cve: CveFacts, terms: Iterable<string>): void {
    for (const term of terms) {
      const list = this.lists.get(term) ?? [];
      if (list.length < COPIED_UP_TO) this.lists.set(term, list.concat(cve));
      else list.push(cve);
    }
  }

  /** In id order. */
  find(terms: readonly string[]): CveFacts[] {
    const found = new Set<CveFacts>();
    for (const term of new Set(terms)) for (const cve of this.lists.get(term) ?? []) found.add(cve);
    return [...found].sort((a, b) => compareText(a.id, b.id));
  }
}
