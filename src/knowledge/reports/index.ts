import type { Provider } from '@nestjs/common';
import type { View } from '../snapshot/view.js';

export const REPORT_PROVIDERS: Provider[] = [];
export const REPORT_VIEWS: readonly View<unknown>[] = [];
