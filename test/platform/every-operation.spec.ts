import fc from 'fast-check';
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
  const odd = fc.oneof(
    fc.constantFrom(
      '',
      ' ',
      '\0',
      'a\0b',
      '\ud800',
      '__proto__',
      'constructor',
      'toString',
      '%',
      "'; --",
      '\\',
      '(((',
      'a'.repeat(1024),
    ),
    fc.constantFrom(
      'actor--',
      'cve--\0',
      'ip--1',
      'url--x',
      'report--x',
      'hash--',
      '--',
      '0000-01-01',
      '9999-12-31T23:59:59-23:00',
    ),
    fc.constantFrom(0, -1, 1.5, 2 ** 31, 2 ** 53, -1e308, true, null, [], {}, [null], [[]], [''], ['\0'], [{}]),
    fc.constant(JSON.parse('{"__proto__":{"polluted":true},"constructor":{"prototype":{"polluted":true}}}')),
    fc.constant(JSON.parse('['.repeat(40) + ']'.repeat(40))),
    fc.string({ unit: 'binary', maxLength: 12 }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const values = fc.sample(odd, { seed: 1, numRuns: 997 });
  let drawn = 0;
  const draw = () => values[drawn++ % values.length];

  /** The class's example, with an odd value in one field, for each field at every depth. */
  function* spoiled(dto: any): Generator<object> {
    const example = exampleOf(dto);
    for (const { name, shape } of planOf(dto).fields) {
      for (let count = 0; count < 3; count++) yield { ...example, [name]: draw() };
      if (!shape.dto || name === 'agent_context') continue;
      for (const inner of spoiled(shape.dto)) yield { ...example, [name]: inner };
    }
    if (Array.isArray(example.items)) yield { ...example, items: Array.from({ length: 50 }, draw) };
  }

  it('never give a 500 or a charge without an answer', async () => {
    for (const operation of operations.filter(
      ({ inputs, reply }) => reply && (inputs.body || inputs.query || inputs.path),
    )) {
      const client = operation.schemes.includes('apiKey') ? service.client : service.operator;
      const { body, query, path } = operation.inputs;
      const example = body && exampleOf(body);
      const requests: [unknown, string?][] = body
        ? [[undefined], ['null'], ...[...spoiled(body)].map((sent) => [sent] as [object])]
        : [];
      for (let count = 0; path && count < 12; count++)
        requests.push([example, pathOf(operation, `x${JSON.stringify(draw()).slice(0, 300)}\0`)]);
      for (const { name } of query ? planOf(query).fields : []) {
        for (let count = 0; count < 4; count++)
          requests.push([
            example,
            `${pathOf(operation)}?${name}=${encode(JSON.stringify(draw()).replaceAll('"', ''))}`,
          ]);
      }
      const before = await service.account.balance();
      // The client fails on a status or a body that the operation doesn't declare, and none declares a 500.
      const replies = await Promise.all(requests.map(([sent, url]) => use(client, operation, sent, url)));
      expect(replies.filter(({ status, charged }) => status !== 200 && charged > 0)).toEqual([]);
      expect(await service.account.balance()).toBe(replies.reduce((left, { charged }) => left - charged, before));
    }
    expect(({} as any).polluted).toBeUndefined();
  });

  it('never give a 500 for an odd agent context', async () => {
    for (const name of [...Object.keys(AGENT_CONTEXT), 'parent_step_id', 'tags', 'client', 'constraints']) {
      const send = () =>
        service.client.post('/v2/entity-resolution', {
          query: 'APT29',
          agent_context: { ...AGENT_CONTEXT, [name]: draw() },
        });
      for (const { status } of await Promise.all(Array.from({ length: 15 }, send)))
        expect([200, 422]).toContain(status);
    }
    for (const header of Object.keys(AGENT_HEADERS)) {
      expect([200, 422]).toContain((await service.client.get('/v2/entities/x', { [header]: 'ÿ\t'.repeat(20) })).status);
    }
  });
});
