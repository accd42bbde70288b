import type { Format } from '../format.js';
import { sigmaFormat } from './sigma.format.js';

export const SIGMA_FORMATS: readonly Format[] = [sigmaFormat];
