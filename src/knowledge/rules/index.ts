import type { View } from '../snapshot/view.js';
import { RULE_BOOK } from './rule-book.js';

export * from './platforms.js';
export * from './rule.js';
export * from './rule-book.js';
export * from './techniques.js';

export const RULE_VIEWS: readonly View<unknown>[] = [RULE_BOOK];
