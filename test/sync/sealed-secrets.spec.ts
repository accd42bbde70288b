import { runTis, startService, type TestService } from '../support/index.js';
import { listOf, type Publisher, SOURCES, startPublisher } from './publisher.js';

const KEY = { TIS_CREDENTIALS_KEY: 'f'.repeat(64) };

let publisher: Publisher;
let service: TestService;
beforeAll(async () => {
  publisher = await startPublisher();
  service = await startService({ env: { TIS_SYNC_ALLOW_HOSTS: publisher.host } });
});
afterAll(async () => {
  await service.stop();
  publisher.stop();
});

const stored = async () => JSON.stringify(await service.database.query('SELECT * FROM subscriptions'));

it('encrypts the secrets of sources, also those from before the key, and uses them only with that key', async () => {
  const url = `${publisher.serve('/list.txt', listOf('paid'))}?auth=hidden-in-url`;
  await service.operator.ok(SOURCES, { name: 'earlier', kind: 'list', url, credentials: 'hidden-token' });
  expect(await stored()).toContain('hidden');
  const operator = (await service.replica(KEY)).anonymous.as(service.operator.authorization);
  await operator.ok(SOURCES, { name: 'later', kind: 'list', url, credentials: 'hidden-token' });
  expect(await stored()).not.toContain('hidden');

  const [withAnother, withIt] = await Promise.all([
    runTis(['sync', 'earlier'], { ...service.env, TIS_CREDENTIALS_KEY: 'e'.repeat(64) }),
    runTis(['sync', 'later'], { ...service.env, ...KEY }),
  ]);
  expect(withAnother).toMatchObject({ status: 1, stdout: expect.stringContaining('TIS_CREDENTIALS_KEY') });
  expect(withIt.status).toBe(0);
  expect(publisher.requests('/list.txt').map(({ url, headers }) => [url.search, headers.authorization])).toEqual([
    ['?auth=hidden-in-url', 'Bearer hidden-token'],
  ]);
  expect(await service.operator.ok(`${SOURCES}/earlier`)).toMatchObject({
    url: url.replace('hidden-in-url', '***'),
    has_credentials: true,
  });
});
