import type { Provider } from '@nestjs/common';
import type { View } from '../snapshot/view.js';
import { ALLOWLIST } from './allowlist.repository.js';
import { INDICATOR_INDEX } from './indicator-index.js';
import { Indicators } from './indicators.service.js';
import { ListingRepository } from './listing.repository.js';
import { IndicatorMembers } from './members.service.js';
import { WARNING_LISTS } from './warning-lists.js';

export * from './activity.js';
export * from './allowlist.js';
export * from './allowlist.repository.js';
export * from './evidence-ids.js';
export * from './feed-eligibility.js';
export * from './indicator-index.js';
export * from './indicators.service.js';
export * from './labels.js';
export * from './listing.js';
export * from './listing.repository.js';
export * from './members.service.js';
export * from './records.js';
export * from './reputation.js';
export * from './warning-classes.js';
export * from './warning-list.js';
export * from './warning-lists.js';
export * from './weights.js';

export const INDICATOR_PROVIDERS: Provider[] = [ListingRepository, Indicators, IndicatorMembers];
export const INDICATOR_VIEWS: readonly View<unknown>[] = [WARNING_LISTS, ALLOWLIST, INDICATOR_INDEX];
