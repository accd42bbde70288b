import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Starts the built program. Its standard output may go to a file instead. */
export function spawnTis(args: string[], env: Record<string, string>, outputFile?: string) {
  const stdout = outputFile ? openSync(outputFile, 'a') : 'pipe';
  const child = spawn(process.execPath, ['bin/tis.js', ...args], {
    env: { PATH: process.env.PATH, TIS_SYNC: 'off', ...env },
    stdio: ['pipe', stdout, 'pipe'],
  });
  if (stdout !== 'pipe') closeSync(stdout);
  const output = { stdout: '', stderr: '' };
  child.stdout?.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr!.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([status]) => ({ status: status as number | null, ...output }));
  return { child, output, ended };
}

export const runTis = (args: string[], env: Record<string, string>) => spawnTis(args, env).ended;

/** `tis serve` as a process of its own, once it listens. */
export async function serveTis(env: Record<string, string>) {
  const server = spawnTis(['serve'], { ...env, TIS_LOG_LEVEL: 'info' });
  const url = await eventually(() => {
    if (server.child.exitCode !== null) throw new Error(`tis serve ended: ${server.output.stderr}`);
    return /"url":"([^"]+)"/.exec(server.output.stdout)?.[1];
  }, 90_000);
  return { ...server, url };
}

/** The first truthy result. */
export async function eventually<Value>(read: () => Value | Promise<Value>, patienceMs = 30_000) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Never came true: ${read}`);
}
