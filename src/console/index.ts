export * from './accounts/console-accounts.module.js';
export * from './allowlist/allowlist.module.js';
