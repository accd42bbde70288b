import { randomUUID } from 'node:crypto';
import type { InvestigationReply } from '../../investigations/index.js';
import { printable, printableJson } from '../printable.js';
import { describeInvestigation } from './describe-investigation.js';

export interface InvestigateFlags {
  url?: string;
  type?: string[];
  product?: string[];
  sector?: string;
  detail: string;
  json?: boolean;
}

const REPLY_TIMEOUT_MS = 60_000;

/** Returns the exit code. */
export async function investigate(
  query: string,
  { url, type, product, sector, detail, json }: InvestigateFlags,
): Promise<number> {
  const request = {
    query,
    expected_types: type,
    environment_context: product || sector ? { products: product, sector } : undefined,
    options: { detail_level: detail },
    agent_context: {
      objective: 'Investigate from the terminal',
      requested_outcome: 'A verdict',
      workflow_stage: 'assessment',
      run_id: randomUUID(),
      step_id: '1',
    },
  };
  const show = (reply: InvestigationReply): number => {
    console.log(
      json ? printableJson(reply) : describeInvestigation(reply, process.stdout.isTTY && process.stdout.hasColors()),
    );
    return reply.resolution.status === 'resolved' ? 0 : 2;
  };
  return url ? show(await askServer(url, request)) : (await import('./ask-database.js')).askDatabase(request, show);
}

async function askServer(base: string, request: object): Promise<InvestigationReply> {
  const key = process.env.TIS_API_KEY?.trim();
  if (!key || !/^[!-~]+$/.test(key)) throw new Error('Set TIS_API_KEY to <key_id>:<secret>');
  if (!/^https?:\/\//.test(base) || !URL.canParse(base)) throw new Error('--url must start with http:// or https://');
  const url = new URL('v2/investigations', base.replace(/\/?$/, '/'));
  const response = await fetch(url, {
    method: 'POST',
    headers: { Authorization: `ApiKey ${key}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(request),
    redirect: 'manual',
    signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
  }).catch((error: Error) => {
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new Error(`Cannot reach ${url.origin}: ${message || code}`);
  });
  const body = (await response.json().catch(() => null)) as Partial<InvestigationReply & { message: string }> | null;
  if (response.ok && body?.resolution) return body as InvestigationReply;
  throw new Error(printable(`${url.origin} answered ${response.status}: ${body?.message ?? 'not an investigation'}`));
}
