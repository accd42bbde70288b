import type { AssessmentKind } from './assessor.js';
import { IOC_KINDS } from './ioc/index.js';
import { ACTOR_ASSESSMENT, THREAT_ASSESSMENT } from './threats/threat-kinds.js';
import { VULNERABILITY_KINDS } from './vulnerabilities/index.js';

export const KINDS: readonly AssessmentKind[] = [
  THREAT_ASSESSMENT,
  ACTOR_ASSESSMENT,
  ...IOC_KINDS,
  ...VULNERABILITY_KINDS,
];
