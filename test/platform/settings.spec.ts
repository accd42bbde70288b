import { readSettings } from '../../src/platform/index.js';

it('has safe defaults, and takes an empty variable as unset', () => {
  const settings = readSettings({ PORT: '', DATABASE_URL: '' });
  expect(settings).toMatchObject({ host: '127.0.0.1', port: 8080, machineTokens: 'feed', trustProxy: 0 });
  expect([settings.databaseUrl, settings.metricsPort, settings.bootstrapPassword]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(settings.feedLifetimeDays).toEqual({ ip: 30, url: 60, domain: 90, email: 90, hash: 365 });
});

it.each([
  [{ TIS_SYNC: 'OFF' }, { sync: 'off' }],
  [{ TIS_NOW: '2026-08-22T12:00:00' }, { pinnedNow: new Date('2026-08-22T12:00:00Z') }],
  [{ TIS_SYNC_ALLOW_HOSTS: 'A.example, b.example' }, { syncAllowHosts: ['a.example', 'b.example'] }],
  [{ TIS_FEED_IP_DAYS: '7' }, { feedLifetimeDays: { ip: 7 } }],
])('reads %j', (env, expected) => {
  expect(readSettings(env)).toMatchObject(expected);
});

it.each([
  ['PORT', '80a'],
  ['PORT', '70000'],
  ['DATABASE_URL', 'mysql://user:secret-word@db.example/tis'],
  ['TIS_NOW', '2026-02-30'],
  ['TIS_NOW', 'yesterday'],
  ['TIS_MACHINE_TOKENS', 'some'],
  ['TIS_OIDC_ISSUER', 'http://localhost.example'],
  ['TIS_OIDC_ISSUER', 'https://without-a-client.example'],
  ['TIS_TRUST_PROXY', 'true'],
  ['TIS_BOOTSTRAP_EMAIL', 'alone@example.com'],
  ['TIS_BOOTSTRAP_PASSWORD', 'tiny'],
  ['TIS_CREDENTIALS_KEY', 'guessable'],
])('refuses %s=%s, naming the variable but not its value', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
  expect(() => readSettings({ [name]: value })).not.toThrow(value);
});
