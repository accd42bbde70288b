export { HUNT_CREDITS } from './hunt.controller.js';
export * from './hunt.dto.js';
export * from './hunt.module.js';
export * from './hunt.service.js';
export { BRIEF_HUNT, FULL_HUNT, type HuntLimits } from './present-pivots.js';
