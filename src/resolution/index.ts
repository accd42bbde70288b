export { sourcesAbout, sourcesOfType } from './describe-entity.js';
export * from './entity.service.js';
export * from './matching/match.js';
export { RESOLUTION_CREDITS } from './resolution.controller.js';
export * from './resolution.dto.js';
export * from './resolution.module.js';
export * from './resolution.service.js';
export * from './subject.service.js';
