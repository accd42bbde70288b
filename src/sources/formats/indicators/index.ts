import type { Format } from '../format.js';

export const INDICATOR_FORMATS: readonly Format[] = [];
