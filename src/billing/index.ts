export { Balance, CreditGrant, Ledger } from './billing.dto.js';
export * from './billing.module.js';
export * from './credits.js';
