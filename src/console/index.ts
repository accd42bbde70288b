export * from './accounts/console-accounts.module.js';
