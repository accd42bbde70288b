import { type BoundOperation, exampleOf, OperationRegistry, planOf, SCOPES } from '../../src/platform/index.js';
import { StarterSet } from '../../src/sources/index.js';
import {
  AGENT_CONTEXT,
  AGENT_HEADERS,
  type Client,
  startService,
  type TestAccount,
  type TestService,
} from '../support/index.js';
import { drawText, drawValue, spoiledCopies } from './odd-requests.js';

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

const label = ({ method, path }: BoundOperation) => `${method} ${path}`;
const encode = (value: unknown) => encodeURIComponent(String(value).toWellFormed());

/** A path of an unpriced operation names nothing, so that no call changes or starts anything. */
function pathOf({ path, inputs, credits }: BoundOperation, value?: unknown) {
  const example = inputs.path && credits ? exampleOf(inputs.path) : {};
  return path.replace(/\{(\w+)\}/g, (_whole, name) => encode(value ?? example[name] ?? 'nothing'));
}

function use(client: Client, operation: BoundOperation, body?: unknown, path = pathOf(operation)) {
  return client.send(operation.method === 'ALL' ? 'POST' : operation.method, path, body);
}

it('leaves only the probes, the documentation and signing in open', () => {
  const open = operations.filter(({ schemes }) => schemes.length === 0).map(({ path }) => path);
  expect(
    open.filter((path) => !/^\/(livez|readyz|openapi\.json|docs|console|v2\/console\/(login|oidc))\b/.test(path)),
  ).toEqual([]);
  const admin = operations.filter(({ path }) => path.startsWith('/v2/admin'));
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
  for (const operation of operations.filter(({ path }) => path.startsWith('/v2/admin'))) {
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

describe('generated bad requests', () => {
  function oddRequests(operation: BoundOperation): { body?: unknown; path?: string }[] {
    const { body, query, path } = operation.inputs;
    const example = body && exampleOf(body);
    const { requestBody } = service.api.operationAt(operation.method, pathOf(operation));
    const bodies = body
      ? spoiledCopies(requestBody.content['application/json'].schema, service.api.document.components.schemas)
      : [];
    const paths = Array.from({ length: path ? 12 : 0 }, () => pathOf(operation, `${drawText()}\0`));
    for (const { name } of query ? planOf(query).fields : []) {
      for (const value of [drawText(), drawText(), JSON.stringify(drawValue()), 1e30])
        paths.push(`${pathOf(operation)}?${name}=${encode(value)}`);
    }
    return [{}, ...bodies.map((sent) => ({ body: sent })), ...paths.map((url) => ({ body: example, path: url }))];
  }

  it('never give a 500 or a charge without an answer', async () => {
    for (const operation of operations.filter(({ inputs, reply }) => reply && Object.keys(inputs).length > 0)) {
      const client = operation.schemes.includes('apiKey') ? service.client : service.operator;
      const waiting = oddRequests(operation);
      let balance = await service.account.balance();
      const sendWaiting = async () => {
        for (let request; (request = waiting.pop());) {
          // The client fails on a status or a body that the operation doesn't declare, and none declares a 500.
          const { status, charged } = await use(client, operation, request.body, request.path).catch((error) => {
            throw new Error(`${error.message}\nSent: ${JSON.stringify(request).slice(0, 600)}`);
          });
          if (status === 200) balance -= charged;
        }
      };
      await Promise.all(Array.from({ length: 8 }, sendWaiting));
      expect([label(operation), await service.account.balance()]).toEqual([label(operation), balance]);
    }
    expect(({} as any).polluted).toBeUndefined();
  });

  it('never give a 500 for an odd agent context', async () => {
    for (const name of [...Object.keys(AGENT_CONTEXT), 'parent_step_id', 'tags', 'client', 'constraints']) {
      const send = () =>
        service.client.post('/v2/entity-resolution', {
          query: 'APT29',
          agent_context: { ...AGENT_CONTEXT, [name]: drawValue() },
        });
      for (const { status } of await Promise.all(Array.from({ length: 15 }, send)))
        expect([200, 422]).toContain(status);
    }
    for (const header of Object.keys(AGENT_HEADERS)) {
      expect([200, 422]).toContain((await service.client.get('/v2/entities/x', { [header]: 'ÿ\t'.repeat(20) })).status);
    }
  });
});
