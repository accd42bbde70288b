export * from './assessment.dto.js';
export * from './assessment.service.js';
export * from './assessments.module.js';
export * from './assessor.js';
export { type Disposition, judge, type Judgement } from './ioc/judgement.js';
export { ENVIRONMENT_ASSESSMENT, THREAT_ASSESSMENT } from './kinds.js';
export { EnvironmentAssessmentRequest, type ProductApplicability } from './vulnerabilities/assessment.dto.js';
export * from './vulnerabilities/environment-context.dto.js';
