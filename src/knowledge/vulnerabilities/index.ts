import type { Provider } from '@nestjs/common';
import type { View } from '../snapshot/view.js';
import { CveRepository } from './cve.repository.js';
import { Cves } from './cves.service.js';
import { VULNERABILITY_INDEX } from './vulnerability-index.view.js';

export * from './cve-facts.js';
export * from './cve-signals.js';
export * from './cves.service.js';
export { RECENT_CVE_DAYS } from './recent-cves.js';
export * from './records.js';
export type { Exposure as CveExposure, ProductExposures, VulnerabilityIndex } from './vulnerability-index.js';
export * from './vulnerability-index.view.js';

export const VULNERABILITY_PROVIDERS: Provider[] = [CveRepository, Cves];
export const VULNERABILITY_VIEWS: readonly View<unknown>[] = [VULNERABILITY_INDEX];
