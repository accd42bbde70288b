export { EVIDENCE_CREDITS } from './evidence.controller.js';
export * from './evidence.dto.js';
export * from './evidence.js';
export * from './evidence.module.js';
export * from './evidence.service.js';
export { entryEvidenceType, LINK_EVIDENCE_TYPE } from './finders/describe-graph-record.js';
