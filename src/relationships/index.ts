export { RELATIONSHIPS_CREDITS } from './relationships.controller.js';
export * from './relationships.dto.js';
export * from './relationships.module.js';
export * from './relationships.service.js';
