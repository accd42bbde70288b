export * from './assessment.dto.js';
export * from './assessment.service.js';
export * from './assessments.module.js';
export * from './assessor.js';
export * from './ioc/index.js';
export * from './threats/threat-kinds.js';
export * from './verdict.js';
export * from './vulnerabilities/index.js';
