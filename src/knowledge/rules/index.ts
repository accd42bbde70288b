import type { Provider } from '@nestjs/common';
import type { View } from '../snapshot/view.js';

export const RULE_PROVIDERS: Provider[] = [];
export const RULE_VIEWS: readonly View<unknown>[] = [];
