import 'reflect-metadata';
import { resolve } from 'node:path';
import { Expose, plainToInstance, Transform } from 'class-transformer';
import envPaths from 'env-paths';
import { isEmail, ValidateBy, Validator } from './class-validator.js';
import { readIsoTime } from './iso-time.js';

export const MIN_PASSWORD_LENGTH = 8;
const LOG_LEVELS = ['silent', 'error', 'warn', 'info', 'debug'] as const;

/** How a variable's text becomes a value. `read` gives undefined for text that isn't `expected`. */
interface Format {
  expected: string;
  read(text: string): unknown;
}

const anyText: Format = { expected: 'text', read: (text) => text };

const integer = (min: number, max: number): Format => ({
  expected: `a whole number from ${min} to ${max}`,
  read: (text) => (/^\d+$/.test(text) && +text >= min && +text <= max ? +text : undefined),
});

const choice = (values: readonly string[]): Format => ({
  expected: `one of: ${values.join(', ')}`,
  read: (text) => values.find((value) => value === text.toLowerCase()),
});

const webAddress = (expected: string, pattern: RegExp): Format => ({
  expected,
  read: (text) => (URL.canParse(text) && pattern.test(new URL(text).origin) ? new URL(text) : undefined),
});

const INVALID = Symbol('invalid');

function FromEnv(name: string, format: Format): PropertyDecorator {
  return (target, property) => {
    Expose({ name })(target, property);
    Transform(({ value }) => (typeof value === 'string' ? (format.read(value) ?? INVALID) : undefined))(
      target,
      property,
    );
    ValidateBy(
      { name, validator: { validate: (value) => value !== INVALID } },
      { message: `${name} must be ${format.expected}` },
    )(target, property);
  };
}

export class Settings {
  /** Unset: the embedded database. */
  @FromEnv('DATABASE_URL', {
    expected: 'a URL that starts with postgres:// or postgresql://',
    read: (text) => (/^postgres(ql)?:\/\//.test(text) ? text : undefined),
  })
  databaseUrl?: string;

  @FromEnv('TIS_DATABASE_POOL_SIZE', integer(2, 200))
  poolSize: number = 10;

  @FromEnv('TIS_DATA_DIR', { expected: 'a path', read: (text) => resolve(text) })
  dataDir: string = envPaths('threat-investigation-service', { suffix: '' }).data;

  @FromEnv('HOST', anyText)
  host: string = '127.0.0.1';

  @FromEnv('PORT', integer(0, 65535))
  port: number = 8080;

  @FromEnv('METRICS_PORT', integer(0, 65535))
  metricsPort?: number;

  @FromEnv('TIS_BOOTSTRAP_EMAIL', {
    expected: 'an email address',
    read: (text) => (isEmail(text, { require_tld: false }) ? text : undefined),
  })
  bootstrapEmail?: string;

  @FromEnv('TIS_BOOTSTRAP_PASSWORD', {
    expected: `at least ${MIN_PASSWORD_LENGTH} characters long`,
    read: (text) => (text.length >= MIN_PASSWORD_LENGTH ? text : undefined),
  })
  bootstrapPassword?: string;

  @FromEnv('TIS_SYNC', choice(['on', 'off']))
  sync: 'on' | 'off' = 'on';

  /** In lower case. */
  @FromEnv('TIS_SYNC_ALLOW_HOSTS', {
    expected: 'hosts separated by commas',
    read: (text) => text.toLowerCase().match(/[^\s,]+/g) ?? [],
  })
  syncAllowHosts: string[] = [];

  /** Encrypts the credentials of sources. */
  @FromEnv('TIS_CREDENTIALS_KEY', {
    expected: 'at least 32 random characters',
    read: (text) => (text.length >= 32 ? text : undefined),
  })
  credentialsKey?: string;

  @FromEnv('TIS_NOW', {
    expected: 'an ISO 8601 time such as 2026-08-22T12:00:00Z',
    read: readIsoTime,
  })
  pinnedNow?: Date;

  @FromEnv('TIS_MACHINE_TOKENS', choice(['feed', 'all']))
  machineTokens: 'feed' | 'all' = 'feed';

  /** How many proxies stand between a client and the service. */
  @FromEnv('TIS_TRUST_PROXY', integer(0, 16))
  trustProxy: number = 0;

  /** The address at which browsers reach the service. */
  @FromEnv('TIS_PUBLIC_URL', webAddress('an http or https URL', /^https?:/))
  publicUrl?: URL;

  @FromEnv('TIS_OIDC_ISSUER', webAddress('an https URL', /^https:|^http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/))
  oidcIssuer?: URL;

  @FromEnv('TIS_OIDC_CLIENT_ID', anyText)
  oidcClientId?: string;

  @FromEnv('TIS_OIDC_CLIENT_SECRET', anyText)
  oidcClientSecret?: string;

  /** How long a stopping server goes on serving while `/readyz` tells the load balancer to leave. */
  @FromEnv('TIS_DRAIN_SECONDS', integer(0, 300))
  drainSeconds: number = 1;

  @FromEnv('TIS_LOG_LEVEL', choice(LOG_LEVELS))
  logLevel: (typeof LOG_LEVELS)[number] = 'info';

  @FromEnv('TIS_FEED_IP_DAYS', integer(1, 3650))
  private feedIpDays: number = 30;

  @FromEnv('TIS_FEED_URL_DAYS', integer(1, 3650))
  private feedUrlDays: number = 60;

  @FromEnv('TIS_FEED_DOMAIN_DAYS', integer(1, 3650))
  private feedDomainDays: number = 90;

  @FromEnv('TIS_FEED_EMAIL_DAYS', integer(1, 3650))
  private feedEmailDays: number = 90;

  @FromEnv('TIS_FEED_HASH_DAYS', integer(1, 3650))
  private feedHashDays: number = 365;

  /** How long an indicator of each type stays fresh. */
  get feedLifetimeDays(): Record<'ip' | 'url' | 'domain' | 'email' | 'hash', number> {
    return {
      ip: this.feedIpDays,
      url: this.feedUrlDays,
      domain: this.feedDomainDays,
      email: this.feedEmailDays,
      hash: this.feedHashDays,
    };
  }
}

/** Throws an error that names every bad variable. An empty variable counts as unset. */
export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const variables = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
  const settings = plainToInstance(Settings, variables, {
    excludeExtraneousValues: true,
    exposeDefaultValues: true,
    exposeUnsetFields: false,
  });
  const problems = new Validator().validateSync(settings).flatMap((error) => Object.values(error.constraints ?? {}));
  if (!settings.bootstrapEmail !== !settings.bootstrapPassword) {
    problems.push('TIS_BOOTSTRAP_EMAIL and TIS_BOOTSTRAP_PASSWORD must be set together');
  }
  if (settings.oidcIssuer && !(settings.oidcClientId && settings.oidcClientSecret && settings.publicUrl)) {
    problems.push('TIS_OIDC_ISSUER needs TIS_OIDC_CLIENT_ID, TIS_OIDC_CLIENT_SECRET and TIS_PUBLIC_URL');
  }
  if (problems.length > 0) throw new Error(`Invalid settings: ${problems.join('; ')}`);
  return settings;
}
