import type { Format } from '../format.js';

export const VULNERABILITY_FORMATS: readonly Format[] = [];
