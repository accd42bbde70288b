import { randomUUID } from 'node:crypto';
import type { InvestigationReply } from '../../investigations/index.js';
import { printable, printableJson } from '../printable.js';
import { RemoteServer } from '../remote-server.js';
import { describeInvestigation } from './describe-investigation.js';

export interface InvestigateFlags {
  url?: string;
  type?: string[];
  product?: string[];
  sector?: string;
  detail: string;
  json?: boolean;
}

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

async function askServer(url: string, request: object): Promise<InvestigationReply> {
  const server = new RemoteServer(url);
  const { response, body } = await server.ask('v2/investigations', request);
  const reply = body as Partial<InvestigationReply & { message: string }>;
  if (response.ok && reply.resolution) return reply as InvestigationReply;
  throw new Error(
    printable(`${server.origin} answered ${response.status}: ${reply.message ?? 'not an investigation'}`),
  );
}
