import type { ApiDescription } from './api-description.js';

export const AGENT_CONTEXT = {
  objective: 'Exercise the service in a test',
  requested_outcome: 'A checked reply',
  workflow_stage: 'other',
  run_id: 'test-run',
  step_id: 'step-1',
};

export const AGENT_HEADERS = {
  'X-Agent-Objective': AGENT_CONTEXT.objective,
  'X-Agent-Requested-Outcome': AGENT_CONTEXT.requested_outcome,
  'X-Agent-Workflow-Stage': AGENT_CONTEXT.workflow_stage,
  'X-Agent-Run-ID': AGENT_CONTEXT.run_id,
  'X-Agent-Step-ID': AGENT_CONTEXT.step_id,
};

/** `{ query, ...constrained({ strict_mode: true }) }` */
export const constrained = (constraints: object) => ({ agent_context: { ...AGENT_CONTEXT, constraints } });

export interface TestReply {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON. */
  body: any;
  text: string;
  charged: number;
}

type SentHeaders = Record<string, string | undefined>;

/**
 * Fills in the agent context (set it, or a header, to undefined to leave it out) and checks every JSON reply against
 * /openapi.json. A string or bytes are sent as they are.
 */
export class Client {
  constructor(
    readonly url: string,
    private readonly api: ApiDescription,
    readonly authorization?: string,
  ) {}

  as(authorization: string | undefined) {
    return new Client(this.url, this.api, authorization);
  }

  get = (path: string, headers?: SentHeaders) => this.send('GET', path, undefined, headers);
  post = (path: string, body?: unknown, headers?: SentHeaders) => this.send('POST', path, body, headers);
  patch = (path: string, body?: unknown) => this.send('PATCH', path, body);
  delete = (path: string, body?: unknown) => this.send('DELETE', path, body);

  /** The body of a POST, or of a GET if nothing is sent, that must succeed. */
  async ok(path: string, body?: unknown) {
    const reply = await (body === undefined ? this.get(path) : this.post(path, body));
    if (reply.status >= 300) throw new Error(`${path} gave ${reply.status} ${reply.text}`);
    return reply.body;
  }

  async send(method: string, path: string, body?: any, extraHeaders?: SentHeaders): Promise<TestReply> {
    const operation = this.api.operationAt(method, path);
    const verbatim = body === undefined || typeof body === 'string' || ArrayBuffer.isView(body);
    if (!verbatim && this.api.takesContextInBody(operation)) body = { agent_context: AGENT_CONTEXT, ...body };
    const headers = {
      Authorization: this.authorization,
      'Content-Type': verbatim ? undefined : 'application/json',
      ...(this.api.takesContextInHeaders(operation) && AGENT_HEADERS),
      ...extraHeaders,
    };
    const response = await fetch(this.url + path, {
      method,
      headers: Object.entries(headers).filter(([, value]) => value !== undefined) as [string, string][],
      body: verbatim ? body : JSON.stringify(body),
      redirect: 'manual',
    });
    const { status } = response;
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    const parsed = isJson ? JSON.parse(text) : text;
    if (isJson) this.api.check(method, path, status, parsed);
    return {
      status,
      headers: response.headers,
      body: parsed,
      text,
      charged: Number(response.headers.get('x-credits-charged')),
    };
  }
}
