import { Client, eventually, serveTis, spawnTis, type TestService } from '../../support/index.js';

const preloading = (file: string) => `--import=${new URL(file, import.meta.url).href}`;

/** Runs `tis` until the database has run statements that start with these lines, and kills it there with SIGKILL. */
export async function killAfter(statement: string, args: string[], env: Record<string, string>) {
  const { child, ended } = spawnTis(args, { ...env, NODE_OPTIONS: preloading('kill-after.js'), KILL_AFTER: statement });
  const { stderr } = await ended;
  expect([child.signalCode, stderr]).toEqual(['SIGKILL', '']);
}

/** Settings under which `tis` dies if its heap passes the cap, and reports its peak memory. */
export const cappedAt = (heapMiB: number) => ({
  NODE_OPTIONS: `--max-old-space-size=${heapMiB} ${preloading('report-memory.js')}`,
});

export const peakMiBOf = ({ stderr }: { stderr: string }) => Number(/^Peak MiB: (.+)/m.exec(stderr)?.[1]);

/** `tis serve` as a process of its own on a service's database, once it is ready. */
export async function serveBeside(service: TestService, env: Record<string, string> = {}) {
  const server = await serveTis({ ...service.env, ...env });
  await eventually(async () => (await fetch(`${server.url}/readyz`)).ok);
  const anonymous = new Client(server.url, service.api);
  return {
    ...server,
    client: anonymous.as(service.client.authorization),
    operator: anonymous.as(service.operator.authorization),
    kill: () => (server.child.kill('SIGKILL'), server.ended),
    drain: () => (server.child.kill('SIGTERM'), server.ended),
  };
}
