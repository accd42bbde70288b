export * from './countries.js';
export * from './find-observables.js';
export * from './ordinary-words.js';
export * from './phrases.js';
export * from './search-terms.js';
export * from './sectors.js';
export * from './targeting.js';
export { type Span, type Word, wordSet, wordsOf } from './words.js';
