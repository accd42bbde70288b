export * from './accounts/console-accounts.module.js';
export * from './allowlist/allowlist.module.js';
export * from './sources/console-sources.module.js';
export * from './web/console-web.module.js';
export * from './oidc/console-oidc.module.js';
