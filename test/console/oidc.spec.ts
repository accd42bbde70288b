import { startService, type TestService } from '../support/index.js';
import { type Behaviour, type MockProvider, startProvider } from './mock-provider.js';

const EMAIL = 'kim@example.com';
const VERIFIED = { email: EMAIL, email_verified: true };

let provider: MockProvider;
let service: TestService;

beforeAll(async () => {
  provider = await startProvider();
  service = await startService({
    env: { ...provider.env, TIS_PUBLIC_URL: 'https://tis.example' },
  });
  await service.operator.post(`/v2/admin/accounts/${service.account.accountId}/users`, {
    email: EMAIL,
    password: 'never used here',
  });
});
afterAll(async () => {
  await service.stop();
  provider.stop();
});

async function post(path: string, body = {}, url = service.url) {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch(`${url}/console/oidc/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  return { status: response.status, body: (await response.json()) as any };
}

/** Goes to the provider and back, as a browser would. */
async function visit(behaviour: Behaviour = { claims: VERIFIED }) {
  provider.behaviour = behaviour;
  const { url, attempt } = (await post('start')).body;
  const back = new URL((await fetch(url, { redirect: 'manual' })).headers.get('location')!);
  expect(back.origin + back.pathname).toBe('https://tis.example/console');
  return { attempt, answer: back.search };
}

it('answers 503 while the provider is down, and recovers', async () => {
  provider.behaviour = { down: true };
  expect(await post('start')).toMatchObject({ status: 503, body: { error_code: 'service_unavailable' } });
  provider.behaviour = {};
  expect((await post('start')).status).toBe(200);
});

it.each<[string, Behaviour]>([
  ['in the ID token', { claims: VERIFIED }],
  ['in another letter case', { claims: { ...VERIFIED, email: 'Kim@Example.COM' } }],
  ['only in UserInfo', { userInfo: VERIFIED }],
])("signs in a user's verified address, given %s", async (_, behaviour) => {
  const { body } = await post('finish', await visit(behaviour));
  const me = await service.anonymous.as(`Bearer ${body.access_token}`).ok('/v2/console/me');
  expect(me).toMatchObject({ email: EMAIL, role: 'member' });
});

it.each<[string, number, Behaviour]>([
  ['an unverified address', 403, { claims: { ...VERIFIED, email_verified: false }, userInfo: VERIFIED }],
  ['an address not said to be verified', 403, { claims: { email: EMAIL }, userInfo: { email: EMAIL } }],
  ['"false" as text', 403, { claims: { ...VERIFIED, email_verified: 'false' } }],
  [
    'the verification of another address',
    403,
    { claims: { email: EMAIL }, userInfo: { ...VERIFIED, email: 'a@example.com' } },
  ],
  ['an address that no user has', 403, { claims: { ...VERIFIED, email: 'stranger@example.com' } }],
  ['a look-alike with the Kelvin sign', 403, { claims: { ...VERIFIED, email: '\u212Aim@example.com' } }],
  ["another subject's UserInfo", 401, { userInfo: { ...VERIFIED, sub: 'someone else' } }],
  ['another audience', 401, { claims: { ...VERIFIED, aud: 'another-client' } }],
  ['another issuer', 401, { claims: { ...VERIFIED, iss: 'https://other.example' } }],
  ['another nonce', 401, { claims: { ...VERIFIED, nonce: 'old' } }],
  ['an expired ID token', 401, { claims: { ...VERIFIED, exp: 1 } }],
  ['a wrong signature', 401, { claims: VERIFIED, signsWithAnotherKey: true }],
  ["the provider's denial", 401, { claims: VERIFIED, denies: true }],
])('refuses %s with %d', async (_, status, behaviour) => {
  const reply = await post('finish', await visit(behaviour));
  expect(reply.status).toBe(status);
  expect(reply.body).not.toHaveProperty('access_token');
});

it('takes an answer once, and only with the attempt that asked for it', async () => {
  const [mine, theirs] = [await visit(), await visit()];
  expect((await post('finish', { ...mine, answer: theirs.answer })).status).toBe(401);
  expect((await post('finish', { ...mine, attempt: mine.attempt.replace('.e', '.f') })).status).toBe(401);
  expect((await post('finish', mine)).status).toBe(200);
  expect((await post('finish', mine)).status).toBe(401);
});

it('finishes on another replica', async () => {
  const replica = await service.replica();
  expect((await post('finish', await visit(), replica.url)).status).toBe(200);
});

it('is off without its settings', async () => {
  const { url } = await service.replica({ TIS_OIDC_ISSUER: '', TIS_OIDC_CLIENT_ID: '', TIS_OIDC_CLIENT_SECRET: '' });
  expect(await (await fetch(`${url}/console/oidc`)).json()).toEqual({ enabled: false });
  expect((await post('start', {}, url)).status).toBe(404);
});

it('ends an attempt after ten minutes', async () => {
  const arrival = await visit();
  service.clock.advanceReal(601_000);
  expect(await post('finish', arrival)).toMatchObject({
    status: 401,
    body: { message: expect.stringContaining('expired') },
  });
});

it('slows down repeated failures', async () => {
  const { attempt } = await visit();
  const statuses = [];
  for (let count = 0; count < 31; count++) statuses.push((await post('finish', { attempt, answer: '?code=x' })).status);
  expect(statuses).toEqual([...Array(30).fill(401), 429]);
});
