import type { Format } from '../format.js';
import { ctidFormat } from './ctid.format.js';
import { cveFormat } from './cve.format.js';
import { epssFormat } from './epss.format.js';
import { nvdFormat } from './nvd.format.js';

export const VULNERABILITY_FORMATS: readonly Format[] = [nvdFormat, cveFormat, ctidFormat, epssFormat];
