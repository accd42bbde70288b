export * from './addresses.js';
export * from './hosts.js';
export * from './observable.js';
export * from './read-observable.js';
export * from './refang.js';
export * from './defang.js';
