import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run, type ServerProcess } from './processes.js';
import type { BenchRequest } from './scenario.js';

export const CONNECTIONS = 64;
export const WARM_UP_SECONDS = 3;
const STEPS_PER_RUN = 8;

export interface Load {
  /** Replies with a 200. */
  answered: number;
  failed: number;
  perSecond: number;
  p50: number;
  p99: number;
  cpuMicrosEach: number;
}

export function agentContext(index = 0): Record<string, string> {
  return {
    objective: 'Measure how fast the service answers',
    requested_outcome: 'A rate',
    workflow_stage: 'other',
    run_id: `bench-${Math.floor(index / STEPS_PER_RUN)}`,
    step_id: `step-${index % STEPS_PER_RUN}`,
  };
}

/** The request with its agent context, in the body or else in headers. */
export function complete(
  { body, headers, verbatim }: BenchRequest,
  index?: number,
): { method: string; headers: Record<string, string>; body?: string } {
  const context = agentContext(index);
  if (body) {
    const json = JSON.stringify(verbatim ? body : { agent_context: context, ...body });
    return { method: 'POST', headers: { 'Content-Type': 'application/json', ...headers }, body: json };
  }
  const agentHeaders = Object.entries(context).map(([name, value]) => [`X-Agent-${name.replace('_', '-')}`, value]);
  return { method: 'GET', headers: { ...Object.fromEntries(agentHeaders), ...headers } };
}

function asHttp(request: BenchRequest, index: number, key: string): string {
  const { method, headers, body = '' } = complete(request, index);
  const all = {
    Host: '127.0.0.1',
    Authorization: `ApiKey ${key}`,
    'Content-Length': Buffer.byteLength(body),
    ...headers,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${request.path} HTTP/1.1\r\n${lines.join('')}\r\n${body}`;
}

/** Loads a server through wrk, which takes far less of the machine than a generator in Node would. */
export async function load(
  server: ServerProcess,
  requests: BenchRequest[],
  keys: string[],
  seconds: number,
  folder: string,
): Promise<Load> {
  const file = join(folder, 'requests');
  await writeFile(
    file,
    requests.map((request, index) => `${asHttp(request, index, keys[index % keys.length])}\0`).join(''),
  );
  const cpuBefore = server.cpuMs;
  const args = [
    '-t1',
    `-c${CONNECTIONS}`,
    `-d${seconds}s`,
    '--timeout=60s',
    '-sbench/load.lua',
    server.url,
    '--',
    file,
  ];
  const { status, stdout, stderr } = await run('wrk', args);
  if (status !== 0) throw new Error(`wrk failed: ${stderr}`);
  const { replies, refused, broken, seconds: took, p50, p99 } = JSON.parse(stdout.slice(stdout.lastIndexOf('{')));
  const answered = replies - refused;
  const cpuMicrosEach = ((server.cpuMs - cpuBefore) * 1000) / replies;
  return { answered, failed: refused + broken, perSecond: answered / took, p50, p99, cpuMicrosEach };
}
