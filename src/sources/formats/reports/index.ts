import type { Format } from '../format.js';
import { documentFormat } from './document.format.js';
import { newsFeedFormat } from './news-feed.format.js';
import { aptNotesFormat, secAiLabFormat } from './report-index.format.js';

export { citedReports, readCitation } from './citations.js';
export { documentReport } from './document.format.js';

export const REPORT_FORMATS: readonly Format[] = [newsFeedFormat, aptNotesFormat, secAiLabFormat, documentFormat];
