import type { View } from '../snapshot/view.js';
import { REPORT_LIBRARY } from './report-library.js';

export * from './report.js';
export * from './report-address.js';
export * from './describe-report.js';
export * from './report-library.js';
export * from './report-record.js';
export { ANY_DAY, type ReportShelf } from './report-shelf.view.js';
export { Prominence } from './report-terms.js';
export { type Postings, prominenceIn, seek } from './postings.js';

export const REPORT_VIEWS: readonly View<unknown>[] = [REPORT_LIBRARY];
