import { type BoundOperation, exampleOf, OperationRegistry, SCOPES } from '../../src/platform/index.js';
import { StarterSet } from '../../src/sources/index.js';
import { startService, type TestAccount, type TestService } from '../support/index.js';
import { isAdmin, label, use } from './support/routes.js';

let service: TestService;
let operations: BoundOperation[];
let member: TestAccount;

beforeAll(async () => {
  service = await startService();
  await service.get(StarterSet).load();
  operations = service.get(OperationRegistry).all;
  member = await service.newAccount({ feed_enabled: true });
});
afterAll(() => service.stop());

it('leaves only the probes, the documentation and signing in open', () => {
  const open = operations.filter(({ schemes }) => schemes.length === 0).map(({ path }) => path);
  expect(
    open.filter((path) => !/^\/(livez|readyz|openapi\.json|docs|console|v2\/console\/(login|oidc))\b/.test(path)),
  ).toEqual([]);
  const admin = operations.filter(isAdmin);
  expect(
    admin.filter(({ role, schemes }) => role !== 'operator' || String(schemes) !== 'consoleToken').map(label),
  ).toEqual([]);
});

it('refuses every scheme but its own, with one answer', async () => {
  const credentials = {
    none: undefined,
    apiKey: `ApiKey ${member.key.token}`,
    bearerKey: `Bearer ${member.key.token}`,
    machineToken: `Bearer ${(await member.client.ok('/v2/auth/token', {})).access_token}`,
    consoleToken: service.operator.authorization,
    tokenAsKey: service.operator.authorization!.replace('Bearer', 'ApiKey'),
    wrongSecret: `ApiKey ${member.key.key_id}:${'0'.repeat(64)}`,
  };
  const answers = new Set();
  for (const operation of operations.filter(({ schemes }) => schemes.length > 0)) {
    for (const [scheme, authorization] of Object.entries(credentials)) {
      if (operation.schemes.includes(scheme as any)) continue;
      const { status, body } = await use(service.anonymous.as(authorization), operation);
      expect([label(operation), scheme, status]).toEqual([label(operation), scheme, 401]);
      answers.add(`${body.error_code} ${body.message}`);
    }
  }
  expect(answers.size).toBe(1);
});

it('refuses a key that lacks any one of its scopes', async () => {
  for (const lacking of SCOPES) {
    const { token } = await member.console.ok('/v2/api-keys', { scopes: SCOPES.filter((scope) => scope !== lacking) });
    for (const operation of operations.filter(
      ({ scopes, schemes }) => scopes.includes(lacking) && schemes.includes('apiKey'),
    )) {
      const { body } = await use(service.anonymous.as(`ApiKey ${token}`), operation);
      expect([label(operation), body.error_code, body.required_scopes]).toEqual([
        label(operation),
        'insufficient_scope',
        operation.scopes,
      ]);
    }
  }
});

it('keeps members out of every admin operation', async () => {
  for (const operation of operations.filter(isAdmin)) {
    expect([label(operation), (await use(member.console, operation)).body.error_code]).toEqual([
      label(operation),
      'forbidden',
    ]);
  }
});

it('has an example that is valid, and charges its declared price for it', async () => {
  for (const operation of operations.filter(
    ({ credits, schemes, feedAccess }) => credits && !feedAccess && schemes.includes('apiKey'),
  )) {
    const { status, charged, text } = await use(
      member.client,
      operation,
      operation.inputs.body && exampleOf(operation.inputs.body),
    );
    expect([label(operation), status === 200 || text]).toEqual([label(operation), true]);
    if (typeof operation.credits === 'number') expect(charged).toBe(operation.credits);
  }
});
