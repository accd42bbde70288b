import type { Provider } from '@nestjs/common';
import type { View } from '../snapshot/view.js';

export const INDICATOR_PROVIDERS: Provider[] = [];
export const INDICATOR_VIEWS: readonly View<unknown>[] = [];
