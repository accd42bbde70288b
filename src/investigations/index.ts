export * from './investigation.dto.js';
export * from './investigation.service.js';
export * from './investigations.module.js';
