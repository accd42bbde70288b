export * from './client.js';
export * from './databases.js';
export * from './imports.js';
export * from './service.js';
export * from './tis.js';
