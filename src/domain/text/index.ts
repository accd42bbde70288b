export * from './countries.js';
export * from './ordinary-words.js';
export * from './phrases.js';
export * from './sectors.js';
export * from './targeting.js';
