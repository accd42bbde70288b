import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dispositionOf } from '../indicators/fixtures.js';
import { eventually, type TestService } from '../support/index.js';

export interface Seen {
  url: URL;
  headers: IncomingHttpHeaders;
}

/** Text and bytes are sent as they are and other values as JSON. A function may also answer by itself. */
export type Route = object | string | ((request: Seen, response: ServerResponse) => unknown);

/** A publisher on loopback. A path with no route is a 404. */
export async function startPublisher() {
  const routes = new Map<string, Route>();
  const seen: Seen[] = [];
  const server = createServer(async ({ url, headers }, response) => {
    const request = { url: new URL(url!, origin), headers };
    seen.push(request);
    const route = routes.get(request.url.pathname);
    if (route === undefined) return void response.writeHead(404).end();
    const body = await (typeof route === 'function' ? route(request, response) : route);
    if (body === undefined || body === response) return;
    response.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  return {
    origin,
    host: `127.0.0.1:${port}`,
    port,
    server,
    /** Returns the route's URL. */
    serve: (path: string, route: Route) => (routes.set(path, route), origin + path),
    requests: (prefix: string) => seen.filter(({ url }) => url.pathname.startsWith(prefix)),
    stop: () => void server.close().closeAllConnections(),
  };
}

export type Publisher = Awaited<ReturnType<typeof startPublisher>>;

export const SOURCES = '/v2/admin/sources';

export const sourceOf = (service: TestService, name: string) => service.operator.ok(`${SOURCES}/${name}`);

/** Asks for a sync, and gives the source's status once it has ended. */
export async function sync(service: TestService, name: string) {
  await service.operator.ok(`${SOURCES}/${name}/sync`, {});
  return eventually(async () => {
    const source = await sourceOf(service, name);
    return source.status !== 'syncing' && source;
  }, 30_000);
}

export async function addAndSync(service: TestService, source: { name: string; [field: string]: unknown }) {
  await service.operator.ok(SOURCES, source);
  return sync(service, source.name);
}

export const isListed = async (service: TestService, value: string) =>
  (await dispositionOf(service, value)) !== 'unknown';

export const listOf = (...names: string[]) => names.map((name) => `${name}.example\n`).join('');
