import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const PATIENCE_MS = 120_000;

/** This process's environment without the service's settings, or what `npm run` adds about the checkout. */
export const cleanEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(TIS_|DATABASE_URL$|HOST$|PORT$|METRICS_PORT$|npm_(package|lifecycle|config_local))/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':'),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** Gives what the command printed, and rejects if it fails. */
export async function run([program, ...args], options) {
  return (await promisify(execFile)(program, args, { env: cleanEnv, maxBuffer: 2 ** 26, ...options })).stdout;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server that ends with the test at the latest. */
export function startServer(test, [program, ...args], options) {
  const child = spawn(program, args, options);
  const ended = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  test.after(() => child.kill('SIGTERM'));
  return {
    /** The first truthy result of `read`, which gets the output so far and may throw until then. */
    async until(read) {
      const deadline = Date.now() + PATIENCE_MS;
      for (; child.exitCode === null && Date.now() < deadline; await sleep(200)) {
        const value = await Promise.resolve(read(output)).catch(() => undefined);
        if (value) return value;
      }
      throw new Error(`${program} never got there:\n${output}`);
    },
    /** Gives the exit status. */
    async stop() {
      child.kill('SIGTERM');
      return (await ended)[0];
    },
  };
}
