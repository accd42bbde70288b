import { AssessmentRequest } from './assessment.dto.js';
import type { AssessmentKind } from './assessor.js';
import { IocAssessmentRequest } from './ioc/ioc-assessment.dto.js';
import { IocAssessor } from './ioc/ioc.assessor.js';
import { ActorAssessor, ThreatAssessor } from './threats/threat.assessor.js';
import { CveAssessmentRequest, EnvironmentAssessmentRequest } from './vulnerabilities/assessment.dto.js';
import { CveAssessor } from './vulnerabilities/cve.assessor.js';
import { EnvironmentAssessor } from './vulnerabilities/environment.assessor.js';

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

export const IOC_ASSESSMENT: AssessmentKind = {
  name: 'ioc_assessment',
  credits: 6,
  request: IocAssessmentRequest,
  assessor: IocAssessor,
};

export const CVE_ASSESSMENT: AssessmentKind = {
  name: 'cve_assessment',
  credits: 8,
  request: CveAssessmentRequest,
  assessor: CveAssessor,
};

export const ENVIRONMENT_ASSESSMENT: AssessmentKind<EnvironmentAssessmentRequest> = {
  name: 'environment_assessment',
  credits: 10,
  request: EnvironmentAssessmentRequest,
  subjectOptional: true,
  assessor: EnvironmentAssessor,
};

export const KINDS: readonly AssessmentKind[] = [
  THREAT_ASSESSMENT,
  ACTOR_ASSESSMENT,
  IOC_ASSESSMENT,
  CVE_ASSESSMENT,
  ENVIRONMENT_ASSESSMENT,
];
