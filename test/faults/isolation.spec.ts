import { type BoundOperation, exampleOf, OperationRegistry, planOf } from '../../src/platform/index.js';
import { domains, publishAfter } from '../feed/support.js';
import { WORLD_FILES } from '../support/graph-files.js';
import { AGENT_CONTEXT, importFiles, startService, type TestAccount, type TestService } from '../support/index.js';
import { comparable } from '../support/replies.js';
import { isAdmin, label, pathOf, use, useTool } from './support/routes.js';

const UNLIMITED = { feed_enabled: true, rate_limit_per_minute: null, key_rate_limit_per_minute: null };

let service: TestService;
let operations: BoundOperation[];
/** An operator, so that it has cursors of the admin lists too. */
let owner: TestAccount;
/** What names the owner and its things. */
let ids: string[];
/** What only the owner has been told. */
let privateWords: string[];

beforeAll(async () => {
  service = await startService();
  operations = service.get(OperationRegistry).all.filter(({ schemes, relay }) => schemes.length > 0 && !relay);
  await importFiles(service, WORLD_FILES);
  owner = await service.newAccount({ ...UNLIMITED, name: 'private account', role: 'operator', credits: 987_654_321 });

  // Two of everything, so that every list has a second page.
  for (const which of ['one', 'two']) {
    await publishAfter(service, 0, domains(2, {}, which));
    await owner.console.ok('/v2/api-keys', { name: `private key ${which}` });
    await owner.console.ok('/v2/admin/allowlist', { value: `${which}.example`, reason: 'Ours' });
    await owner.console.ok(`/v2/admin/accounts/${owner.accountId}/users`, {
      email: `${which}@example.com`,
      password: owner.password,
    });
    for (const step_id of ['a', 'b']) {
      const agent_context = { ...AGENT_CONTEXT, run_id: `run-${which}`, step_id, objective: 'private objective' };
      await owner.client.ok('/v2/entity-resolution', { query: 'APT29', agent_context });
    }
  }
  ids = [owner.accountId, owner.userId, owner.email, owner.key.key_id, 'run-one'];
  privateWords = [...ids, 'run-two', 'private account', 'private key', 'private objective', '987654'];
});
afterAll(() => service.stop());

const clientOf = (account: TestAccount, { schemes }: BoundOperation) =>
  schemes.includes('apiKey') ? account.client : account.console;
const fieldsOf = (dto?: any) => (dto ? planOf(dto).fields.map(({ name }) => name) : []);

/** Everything that an account can read about itself without paying. */
async function selfPortrait(account: TestAccount) {
  const replies: unknown[] = [];
  for (const operation of operations.filter(
    (each) => each.method === 'GET' && !each.credits && !isAdmin(each) && each.name !== 'health',
  )) {
    const { body } = await use(clientOf(account, operation), operation, undefined, pathOf(operation, 'run-one'));
    replies.push(comparable(body));
  }
  return JSON.stringify(replies, (key, value) => (key === 'last_used_at' ? undefined : value));
}

it.each(['member', 'operator'] as const)(
  "shows another account's %s nothing, and lets it change nothing, whatever it names",
  async (role) => {
    const before = await selfPortrait(owner);
    expect(privateWords.filter((word) => !before.includes(word))).toEqual([]);

    for (const operation of operations.filter((each) => !isAdmin(each))) {
      // Its own for each operation, since one of them signs out.
      const client = clientOf(await service.newAccount({ ...UNLIMITED, role }), operation);
      const { body, path } = operation.inputs;
      const example = body && exampleOf(body);
      const answerFor = async (id: string) => {
        const query = new URLSearchParams(['account_id', 'user_id', 'key_id', 'run_id'].map((name) => [name, id]));
        const names = [...fieldsOf(operation.inputs.query), ...fieldsOf(body)].filter((name) =>
          /(_id|email)$/.test(name),
        );
        for (const name of names) query.set(name, id);
        const sent = example && {
          ...example,
          ...Object.fromEntries(
            fieldsOf(body)
              .filter((name) => names.includes(name))
              .map((name) => [name, id]),
          ),
        };
        const { status, text } = await use(
          client,
          operation,
          sent,
          `${pathOf(operation, id)}${operation.strictQuery ? '' : `?${query}`}`,
        );
        const told = privateWords.filter((word) => text.replaceAll(id, '').includes(word));
        expect([label(operation), told]).toEqual([label(operation), []]);
        return status;
      };
      const statuses = await Promise.all(['nobody', ...ids].map(answerFor));
      // Another's id is answered just as one that doesn't exist.
      if (path) expect([label(operation), new Set(statuses).size]).toEqual([label(operation), 1]);
    }
    expect(await selfPortrait(owner)).toBe(before);
  },
);

it("refuses another account's cursor in every operation, batch and tool that takes one", async () => {
  const stranger = await service.newAccount({ ...UNLIMITED, role: 'operator' });
  const tried: string[] = [];
  for (const operation of operations) {
    const { body, query } = operation.inputs;
    const itemClass = body && (new body() as any).itemClass;
    if (![body, query, itemClass].some((dto) => fieldsOf(dto).includes('cursor'))) continue;

    const path = pathOf(operation, isAdmin(operation) ? owner.accountId : 'run-one');
    const request = (cursor?: string) => {
      const fields = { query: 'APT91', max_results: 1, cursor };
      return itemClass ? { items: [fields] } : fields;
    };
    const page = async (account: TestAccount, cursor?: string) => {
      const url = body ? path : `${path}?limit=1${cursor ? `&cursor=${cursor}` : ''}`;
      const reply = (await use(clientOf(account, operation), operation, body && request(cursor), url)).body;
      return itemClass ? (reply.items[0].result ?? reply.items[0].error) : reply;
    };
    const { next_cursor: cursor } = await page(owner);
    const outcomes = [typeof cursor, (await page(owner, cursor)).error_code, (await page(stranger, cursor)).error_code];
    expect([label(operation), ...outcomes]).toEqual([label(operation), 'string', undefined, 'invalid_cursor']);
    if (operation.tool)
      expect((await useTool(stranger.client, operation.tool, request(cursor))).text).toContain('invalid_cursor');
    tried.push(operation.name);
  }
  expect(tried).toEqual(expect.arrayContaining(['ioc-feed', 'api-keys', 'relationships/batch', 'runs/{run_id}']));
});
