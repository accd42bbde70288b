export * from './intel.module.js';
