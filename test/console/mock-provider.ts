import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

const CLIENT = { id: 'console', secret: 'secret4tests' };

export interface Behaviour {
  /** They replace the ID token's own. */
  claims?: object;
  userInfo?: object;
  signsWithAnotherKey?: boolean;
  denies?: boolean;
  down?: boolean;
}

export type MockProvider = Awaited<ReturnType<typeof startProvider>>;

/** An OpenID Connect provider on loopback that signs in whoever `behaviour` describes, without asking. */
export async function startProvider() {
  const [keys, otherKeys] = [await generateKeyPair('RS256'), await generateKeyPair('RS256')];
  const codes = new Map<string, URLSearchParams>();

  function authorize(asked: URLSearchParams) {
    const code = randomUUID();
    codes.set(code, asked);
    const answer: Record<string, string> = provider.behaviour.denies ? { error: 'access_denied' } : { code };
    return `${asked.get('redirect_uri')}?${new URLSearchParams({ ...answer, state: asked.get('state')! })}`;
  }

  async function redeem(request: IncomingMessage) {
    const form = new URLSearchParams(await text(request));
    const asked = codes.get(form.get('code')!);
    codes.delete(form.get('code')!);
    const genuine =
      request.headers.authorization === `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}` &&
      asked?.get('redirect_uri') === form.get('redirect_uri') &&
      asked.get('code_challenge') === createHash('sha256').update(form.get('code_verifier')!).digest('base64url');
    if (!genuine) return undefined;
    const { claims, signsWithAnotherKey } = provider.behaviour;
    const iat = Math.floor(Date.now() / 1000);
    const usual = { iss: issuer, aud: CLIENT.id, sub: 'someone', nonce: asked.get('nonce'), iat, exp: iat + 300 };
    const id_token = await new SignJWT({ ...usual, ...claims })
      .setProtectedHeader({ alg: 'RS256' })
      .sign((signsWithAnotherKey ? otherKeys : keys).privateKey);
    return { access_token: 'opaque', token_type: 'Bearer', id_token };
  }

  const routes: Record<string, (request: IncomingMessage) => object | Promise<object | undefined>> = {
    '/.well-known/openid-configuration': () => ({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      userinfo_endpoint: `${issuer}/userinfo`,
      jwks_uri: `${issuer}/keys`,
    }),
    '/keys': async () => ({ keys: [await exportJWK(keys.publicKey)] }),
    '/token': redeem,
    '/userinfo': () => ({ sub: 'someone', ...provider.behaviour.userInfo }),
  };

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, issuer);
    if (provider.behaviour.down) return response.writeHead(502).end();
    if (pathname === '/authorize') return response.writeHead(302, { Location: authorize(searchParams) }).end();
    const reply = await routes[pathname]?.(request);
    response.writeHead(reply ? 200 : 400, { 'Content-Type': 'application/json' });
    response.end(JSON.stringify(reply ?? { error: 'invalid_grant' }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const provider = {
    behaviour: {} as Behaviour,
    env: { TIS_OIDC_ISSUER: issuer, TIS_OIDC_CLIENT_ID: CLIENT.id, TIS_OIDC_CLIENT_SECRET: CLIENT.secret },
    stop: () => server.close().closeAllConnections(),
  };
  return provider;
}
