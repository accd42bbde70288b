import type { Format } from '../format.js';
import { feodoFormat, malwareBazaarFormat, threatFoxFormat, urlhausFormat } from './abuse-ch.js';
import { ipsumFormat } from './ipsum.format.js';
import { listFormat } from './lists/list.format.js';
import { maltrailFormat } from './maltrail.format.js';
import { mispFormat } from './misp/misp.format.js';
import { stixFormat } from './stix/stix.format.js';
import { warningListFormat } from './warning-list.format.js';

export const INDICATOR_FORMATS: readonly Format[] = [
  maltrailFormat,
  mispFormat,
  stixFormat,
  warningListFormat,
  ipsumFormat,
  threatFoxFormat,
  urlhausFormat,
  malwareBazaarFormat,
  feodoFormat,
  listFormat,
];
