import { type BoundOperation, exampleOf, OperationRegistry, planOf } from '../../src/platform/index.js';
import { StarterSet } from '../../src/sources/index.js';
import { type MockProvider, startProvider } from '../console/mock-provider.js';
import { AGENT_CONTEXT, AGENT_HEADERS, startService, type TestService } from '../support/index.js';
import { drawText, drawValue, fittingValues, spoiledCopies, withInfinities } from './support/odd-values.js';
import { encode, label, MCP_HEADERS, pathOf, use, useTool } from './support/routes.js';

/** TIS_TEST_SEED chooses other requests, and TIS_TEST_REQUESTS how many are drawn to fit each operation. */
const FITTING = Number(process.env.TIS_TEST_REQUESTS ?? 16);
const NAMES = [
  ...['APT29', 'Akira', 'Cobalt Strike', 'actor--apt29', 'T1059.001', 'TA0001', 'energy', 'Germany', 'Windows'],
  ...['CVE-2021-44228', 'cve--2024-3400', 'log4j 2.14.1', 'Palo Alto PAN-OS 11.1.2-h3', 'pkg:npm/a@1', '1.2.3-'],
  ...[
    'cpe:2.3:a:apache:log4j:2.14.1:*:*:*:*:*:*:*',
    '192.0.2.1',
    '2001:db8::7',
    'hxxp://bad[.]example/a',
    'a@b.example',
  ],
];

let service: TestService;
let provider: MockProvider;
let operations: BoundOperation[];
/** Things that exist and that no other request needs, by the path parameter that names them. */
let spare: Record<string, string>;

beforeAll(async () => {
  provider = await startProvider();
  service = await startService({ env: { ...provider.env, TIS_PUBLIC_URL: 'https://tis.example' } });
  await service.get(StarterSet).load();
  operations = service.get(OperationRegistry).all;
  spare = {
    account_id: (await service.newAccount()).accountId,
    key_id: (await service.operator.ok('/v2/api-keys', {})).key_id,
    name: (await service.operator.ok('/v2/admin/sources', { name: 'spare' })).name,
    run_id: AGENT_CONTEXT.run_id,
  };
});
afterAll(async () => {
  await service.stop();
  provider.stop();
});

interface OddRequest {
  body?: unknown;
  path: string;
}

function oddBodies(operation: BoundOperation, fitting: number): unknown[] {
  const { body } = operation.inputs;
  if (!body) return [];
  const schema = service.api.operationAt(operation.method, pathOf(operation))?.requestBody.content['application/json']
    .schema;
  const { schemas } = service.api.document.components;
  // An operation that /openapi.json leaves out.
  const names = planOf(body).fields.map(({ name }) => name);
  const described = schema ?? {
    required: names,
    properties: Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
  };
  return [...spoiledCopies(described, schemas), ...fittingValues(described, schemas, NAMES, fitting)];
}

function oddRequests(operation: BoundOperation): OddRequest[] {
  const { body, query, path } = operation.inputs;
  const example = body && exampleOf(body);
  // Only what takes more input is given a real target: the rest would delete it, or start a download.
  const target = body || query ? spare[/\{(\w+)\}/.exec(operation.path)?.[1] ?? ''] : undefined;
  const usual = pathOf(operation, target);
  const paths = Array.from({ length: path ? 12 : 0 }, () => pathOf(operation, `${drawText()}\0`));
  for (const { name } of query ? planOf(query).fields : []) {
    for (const value of [drawText(), drawText(), JSON.stringify(drawValue()), 1e30])
      paths.push(`${usual}?${name}=${encode(value)}`);
    paths.push(`${usual}?${name}[__proto__]=1&${name}=1&${name}=%ff`);
  }
  const bodies = operation.upload ? [drawText(), JSON.stringify(drawValue())] : oddBodies(operation, FITTING);
  return [
    ...bodies.map((sent) => ({ body: sent, path: usual })),
    ...paths.map((url) => ({ body: example, path: url })),
  ];
}

/** Sends each, a few at a time. `send` gives the credits charged, which must be all that the account pays. */
async function sendAll<Request>(name: string, waiting: Request[], send: (request: Request) => Promise<number>) {
  let balance = await service.account.balance();
  const sendWaiting = async () => {
    while (waiting.length > 0) {
      const request = waiting.pop()!;
      const charged = await send(request).catch((error) => {
        throw new Error(`${error.message}\nSent to ${name}: ${JSON.stringify(request)?.slice(0, 1000)}`);
      });
      balance -= charged;
    }
  };
  // Changes to the knowledge take turns, and those that wait look only now and then.
  await Promise.all(Array.from({ length: name.includes('/admin/') ? 1 : 8 }, sendWaiting));
  expect([name, await service.account.balance()]).toEqual([name, balance]);
}

afterEach(() => expect(({} as any).polluted).toBeUndefined());

it('never get a 500 from any operation, or a charge without an answer', async () => {
  for (const operation of operations.filter(({ inputs }) => Object.keys(inputs).length > 0)) {
    const client = operation.schemes.includes('apiKey') ? service.client : service.operator;
    const withContext = service.api.takesContextInBody(service.api.operationAt(operation.method, pathOf(operation)));
    await sendAll(
      label(operation),
      [{ path: pathOf(operation) }, ...oddRequests(operation)],
      async ({ body, path }: OddRequest) => {
        const sent = withContext && body?.constructor === Object ? { agent_context: AGENT_CONTEXT, ...body } : body;
        // The client also fails on a status or a body that the operation doesn't declare.
        const { status, charged, text } = await use(
          client,
          operation,
          operation.upload ? body : withInfinities(sent),
          path,
        );
        if (status >= 500 && !text.includes('feed_unavailable')) throw new Error(text);
        return status === 200 ? charged : 0;
      },
    );
  }
}, 600_000);

it('nor from any MCP tool', async () => {
  for (const operation of operations.filter(({ tool }) => tool)) {
    const { path, query } = operation.inputs;
    const fields = [path, query].flatMap((dto) => (dto ? planOf(dto).fields : []));
    const some = oddBodies(operation, FITTING / 4).filter(
      (_body, index, { length }) => index % 8 === 0 || index >= length - FITTING / 4,
    );
    const example = exampleOf(operation.inputs.body ?? path!);
    const odd = [...fields.map(({ name }) => name), 'agent_context'].flatMap((name) =>
      [drawValue(), drawValue(), drawText()].map((value) => ({ ...example, [name]: value })),
    );
    await sendAll(operation.tool!, [...some, ...odd], async (args) => {
      const { status, body, text } = await useTool(service.client, operation.tool, args);
      if (status >= 500 || text.includes('internal_error')) throw new Error(text);
      return body.result?._meta?.credits_charged ?? 0;
    });
  }
}, 600_000);

it('nor from the MCP protocol itself', async () => {
  const methods = ['initialize', 'ping', 'tools/list', 'tools/call', 'notifications/cancelled', 'resources/read'];
  const messages = methods.flatMap((method) =>
    ['jsonrpc', 'id', 'method', 'params', 'name', '_meta'].flatMap((name) => {
      const message = { jsonrpc: '2.0', id: 1, method, params: { [name]: drawValue() }, [name]: drawValue() };
      return [message, [message, drawValue()]];
    }),
  );
  const deep = `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"_meta":{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}}}`;
  await sendAll('/mcp', [deep, ...messages.map(withInfinities)], async (message) => {
    const response = await fetch(`${service.url}/mcp`, {
      method: 'POST',
      body: message,
      headers: { ...MCP_HEADERS, Authorization: service.client.authorization! },
    });
    const text = await response.text();
    if (response.status >= 500) throw new Error(text);
    return 0;
  });
});

it('nor for an odd agent context', async () => {
  for (const name of [...Object.keys(AGENT_CONTEXT), 'parent_step_id', 'tags', 'client', 'constraints']) {
    const send = () =>
      service.client.post('/v2/entity-resolution', {
        query: 'APT29',
        agent_context: { ...AGENT_CONTEXT, [name]: drawValue() },
      });
    for (const { status } of await Promise.all(Array.from({ length: 15 }, send))) expect([200, 422]).toContain(status);
  }
  for (const header of Object.keys(AGENT_HEADERS)) {
    expect([200, 422]).toContain((await service.client.get('/v2/entities/x', { [header]: 'ÿ\t'.repeat(20) })).status);
  }
});
