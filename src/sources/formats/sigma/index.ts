import type { Format } from '../format.js';

export const SIGMA_FORMATS: readonly Format[] = [];
