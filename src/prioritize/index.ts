export * from './inventory.js';
export * from './prioritize.dto.js';
export * from './prioritize.module.js';
export * from './prioritize.service.js';
