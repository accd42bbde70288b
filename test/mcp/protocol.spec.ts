import { EchoModule } from '../platform/echo.js';
import { AGENT_CONTEXT, startService, type TestService } from '../support/index.js';
import { connect } from './connect.js';

let service: TestService;
beforeAll(async () => (service = await startService({ modules: [EchoModule] })));
afterAll(() => service.stop());

describe.each(['legacy', 'auto'] as const)('the official client, negotiating as %s', (mode) => {
  let mcp: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => (mcp = await connect(service.url, service.client.authorization, mode)));
  afterAll(() => mcp.client.close());

  it('lists tools made from the declarations, with the agent context optional', () => {
    expect(mcp.client.getNegotiatedProtocolVersion()! > '2026').toBe(mode === 'auto');
    const echo = mcp.tools.find(({ name }) => name === 'echo')!;
    expect(echo.description).toContain('Price: 1 credit');
    expect(echo.inputSchema).toMatchObject({ required: ['say'], properties: { say: { maxLength: 20 } } });
    expect(echo.inputSchema.properties!.agent_context).not.toHaveProperty('required');
  });

  it("gets the HTTP twin's result, charge and run step", async () => {
    const request = { say: 'hi', agent_context: { ...AGENT_CONTEXT, run_id: `run-${mode}` } };
    const twin = await service.client.post('/v2/echo', request);
    const result = await mcp.use('echo', request);
    expect(result.structuredContent).toEqual(twin.body);
    expect(result.content).toEqual([{ type: 'text', text: twin.text }]);
    expect(result._meta).toMatchObject({ credits_charged: 1, credits_remaining: await service.account.balance() });
    const { steps } = await service.client.ok(`/v2/runs/run-${mode}`);
    expect(steps.map(({ operation }) => operation)).toEqual(['echo', 'echo']);
  });

  it('has what its agent context lacks filled in, also in batch items and for a GET', async () => {
    const items = [{ say: 'a' }, { say: 'b', agent_context: { step_id: 'own' } }];
    const batch = await mcp.use('echo_batch', { items, agent_context: { step_id: 'outer' } });
    expect(batch.structuredContent.items.map(({ result }) => result.step)).toEqual(['outer', 'own']);
    expect((await mcp.use('get_echo', { say: 'hi', loud: true })).structuredContent.said).toBe('HI');
  });

  it.each([
    ['echo', { say: '' }, 'validation_error'],
    ['echo', { say: 'hi', agent_context: 'none' }, 'validation_error'],
    ['get_echo', { say: 'hi', colour: 'red' }, 'validation_error'],
    ['echo', { say: 'nobody' }, 'entity_not_resolved'],
  ])('gets the envelope, free, for %s of %j', async (tool, args, error_code) => {
    const before = await service.account.balance();
    expect(await mcp.use(tool, args)).toMatchObject({ isError: true, structuredContent: { error_code } });
    expect(await service.account.balance()).toBe(before);
  });

  it('reads the guide, and is refused a tool that does not exist', async () => {
    expect((await mcp.use('threat_investigation_guide')).content[0].text).toContain('expected_types');
    await expect(mcp.use('constructor')).rejects.toThrow('There is no tool');
  });
});

it('holds a tool to the scopes, credits and rate limit of its key, sent in either form', async () => {
  const { key } = await service.newAccount({ scopes: ['read:resolution'], credits: 1, key_rate_limit_per_minute: 2 });
  const { client, use } = await connect(service.url, `Bearer ${key.token}`);
  const results = [await use('echo_batch', { items: [{ say: 'a' }] })];
  for (let count = 0; count < 3; count++) results.push(await use('echo', { say: 'a' }));
  expect(results.map(({ structuredContent }) => structuredContent.error_code)).toEqual([
    'insufficient_scope',
    undefined,
    'insufficient_credits',
    'rate_limited',
  ]);
  await client.close();
});

it('refuses everything but a key, and a bearer key anywhere else', async () => {
  const { access_token } = await service.client.ok('/v2/auth/token', {});
  for (const authorization of [undefined, `Bearer ${access_token}`, service.operator.authorization]) {
    expect((await service.anonymous.as(authorization).post('/mcp', {})).status).toBe(401);
  }
  expect((await service.anonymous.as(`Bearer ${service.account.key.token}`).get('/v2/usage')).status).toBe(401);
});

describe('on the wire', () => {
  const send = (body: unknown, headers = {}, method = 'POST') =>
    fetch(`${service.url}/mcp`, {
      method,
      body: typeof body === 'object' ? JSON.stringify(body) : (body as string),
      headers: {
        Authorization: service.client.authorization!,
        'Content-Type': 'application/json',
        Accept: 'application/json, text/event-stream',
        ...headers,
      },
    });
  const modern = {
    _meta: {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
    },
    headers: { 'MCP-Protocol-Version': '2026-07-28', 'Mcp-Method': 'tools/call', 'Mcp-Name': 'echo' },
  };
  const message = (params: object) => ({
    jsonrpc: '2.0',
    id: 7,
    method: 'tools/call',
    params: { name: 'echo', ...params },
  });

  it.each([{ _meta: undefined, headers: {} }, modern])(
    'a plain call gets what the SDK would send',
    async ({ _meta, headers }) => {
      const answer = async (extra: object) => {
        const reply = await send(
          message({ arguments: { say: 'hi', agent_context: AGENT_CONTEXT }, _meta, ...extra }),
          headers,
        );
        return JSON.parse(
          /\{.*\}/.exec(await reply.text())![0].replace(/"credits_remaining":\d+/, '"credits_remaining":0'),
        );
      };
      const direct = await answer({});
      expect(direct.result.structuredContent.said).toBe('hi');
      expect(direct).toEqual(await answer({ unusual: true }));
    },
  );

  it('shows a charge in the headers, and none for a refusal', async () => {
    const chargeFor = async (say: string) => {
      const { headers } = await send(message({ arguments: { say } }));
      return [headers.get('X-Credits-Charged'), headers.get('X-Credits-Remaining')];
    };
    expect(await chargeFor('hi')).toEqual(['1', String(await service.account.balance())]);
    expect(await chargeFor('')).toEqual([null, null]);
  });

  it.each([
    ['a GET', undefined, {}, 'GET', 405],
    ['no body', undefined, {}, 'POST', 400],
    ['broken JSON', '{', {}, 'POST', 400],
    ['JSON that is no message', '5', {}, 'POST', 400],
    ['an id that is an object', { ...message({}), id: {} }, {}, 'POST', 400],
    ['an unknown revision', message({}), { 'MCP-Protocol-Version': '1999-01-01' }, 'POST', 400],
    [
      'a header that names another tool',
      message({ _meta: modern._meta }),
      { ...modern.headers, 'Mcp-Name': 'x' },
      'POST',
      400,
    ],
    ['more than 1 MiB', message({ arguments: { say: 'x'.repeat(2 ** 20) } }), {}, 'POST', 413],
  ])('%s is refused', async (_case, body, headers, method, status) => {
    expect((await send(body, headers, method)).status).toBe(status);
  });
});
