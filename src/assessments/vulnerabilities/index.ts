import type { Provider, Type } from '@nestjs/common';
import type { AssessmentKind } from '../assessor.js';
import {
  CVE_ASSESSMENT,
  ENVIRONMENT_ASSESSMENT,
  VulnerabilityAssessmentsController,
} from './assessments.controller.js';

export { CVE_ASSESSMENT, ENVIRONMENT_ASSESSMENT };
export { CveAssessmentRequest, EnvironmentAssessmentRequest } from './assessment.dto.js';
export * from './environment-context.dto.js';

export const VULNERABILITY_KINDS: readonly AssessmentKind[] = [CVE_ASSESSMENT, ENVIRONMENT_ASSESSMENT];
export const VULNERABILITY_CONTROLLERS: Type[] = [VulnerabilityAssessmentsController];
export const VULNERABILITY_SERVICES: Provider[] = [];
