import type { Provider } from '@nestjs/common';
import type { View } from '../snapshot/view.js';

export const VULNERABILITY_PROVIDERS: Provider[] = [];
export const VULNERABILITY_VIEWS: readonly View<unknown>[] = [];
