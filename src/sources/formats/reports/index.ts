import type { Format } from '../format.js';

export const REPORT_FORMATS: readonly Format[] = [];
