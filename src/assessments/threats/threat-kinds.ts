import { AssessmentRequest } from '../assessment.dto.js';
import type { AssessmentKind } from '../assessor.js';
import { ActorAssessor, ThreatAssessor } from './threat.assessor.js';

export const THREAT_ASSESSMENT: AssessmentKind = {
  name: 'threat_assessment',
  credits: 8,
  request: AssessmentRequest,
  assessor: ThreatAssessor,
};

export const ACTOR_ASSESSMENT: AssessmentKind = {
  name: 'actor_assessment',
  credits: 8,
  request: AssessmentRequest,
  assessor: ActorAssessor,
};
