import { STATUS_CODES } from 'node:http';
import { describeField } from '../dto/json-schema.js';
import { describeObject, type DtoClass, exampleOf, type JsonSchema, planOf } from '../dto/index.js';
import { ERROR_STATUS, insufficientCredits, invalidField, rateLimited } from '../errors.js';
import {
  AGENT_HEADERS,
  AgentContext,
  type BoundOperation,
  Call,
  envelopeOf,
  ErrorEnvelope,
  invalidCredentials,
} from '../operations/index.js';
import { SERVICE_VERSION } from '../version.js';

const SECURITY_SCHEMES = {
  apiKey: { type: 'apiKey', in: 'header', name: 'Authorization', description: '`ApiKey <key_id>:<secret>`' },
  machineToken: { type: 'http', scheme: 'bearer', description: 'From POST /v2/auth/token.' },
  consoleToken: { type: 'http', scheme: 'bearer', description: 'From POST /v2/console/login.' },
};
const REQUEST_ID_HEADER = { 'X-Request-ID': { schema: { type: 'string' } } };
const CREDIT_HEADERS = {
  'X-Credits-Charged': { schema: { type: 'integer' } },
  'X-Credits-Remaining': { schema: { type: 'integer' } },
};

const EXAMPLE_REFUSALS = [
  invalidCredentials(),
  insufficientCredits(8, 3),
  invalidField(['body', 'query'], 'Field required', 'missing'),
  rateLimited('The credential is limited to 6000 requests a minute.', 12_000),
];

/** The named schemas of a document. */
class Components {
  readonly schemas: Record<string, JsonSchema> = {};
  private readonly names = new Map<DtoClass, string>();

  schemaOf(dto: DtoClass): JsonSchema {
    let name = this.names.get(dto);
    if (name === undefined) {
      name = dto.name;
      for (let count = 2; name in this.schemas; count++) name = `${dto.name}${count}`;
      this.names.set(dto, name);
      Object.assign((this.schemas[name] = {}), describeObject(dto, this));
    }
    return { $ref: `#/components/schemas/${name}` };
  }

  json(dto: DtoClass, example?: unknown): object {
    return { 'application/json': { schema: this.schemaOf(dto), example } };
  }

  parameters(dto: DtoClass | undefined, place: string, names?: Record<string, string>): object[] {
    const context = { reply: false, schemaOf: (nested: DtoClass) => this.schemaOf(nested) };
    return (dto ? planOf(dto).fields : [])
      .filter(({ name }) => !names || name in names)
      .map(({ name, shape, options, required }) => ({
        name: names?.[name] ?? name,
        in: place,
        required: required || place === 'path',
        description: options.description,
        example: options.example,
        schema: describeField(shape, { default: options.default }, context),
      }));
  }
}

export function describeApi(operations: BoundOperation[]): object {
  const components = new Components();
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    if (!operation.reply) continue;
    (paths[operation.path] ??= {})[operation.method.toLowerCase()] = describe(operation, operation.reply, components);
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Threat Investigation API v2',
      version: SERVICE_VERSION,
      description:
        'Deterministic answers from threat intelligence, each traceable to a record. ' +
        'In a request, `null` in an optional field means absent. Only a 200 is charged.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: '/' }],
    tags: ['Intelligence', 'Service', 'Console', 'Administration'].map((name) => ({ name })),
    paths,
    components: { securitySchemes: SECURITY_SCHEMES, schemas: components.schemas },
  };
}

function describe(operation: BoundOperation, reply: DtoClass, components: Components): object {
  const { method, name, inputs, scopes, credits, status = 200 } = operation;
  const success = {
    description: STATUS_CODES[status],
    headers: { ...REQUEST_ID_HEADER, ...(credits ? CREDIT_HEADERS : {}) },
    content: components.json(reply),
  };
  const refusals = errorStatusesOf(operation).map((code): [number, object] => [
    code,
    {
      description: Object.entries(ERROR_STATUS)
        .flatMap(([error, of]) => (of === code ? `\`${error}\`` : []))
        .join(', '),
      headers: { ...REQUEST_ID_HEADER, ...(code === 429 && { 'Retry-After': { schema: { type: 'integer' } } }) },
      content: components.json(ErrorEnvelope, exampleRefusal(code)),
    },
  ]);
  return {
    operationId: `${method.toLowerCase()} ${name.replaceAll('{', 'by ')}`.replace(
      /[^a-z0-9]+(.?)/g,
      (_gap, letter: string) => letter.toUpperCase(),
    ),
    tags: [tagOf(operation)],
    summary: operation.summary,
    description: [operation.description, termsOf(operation)].filter(Boolean).join('\n\n'),
    security: operation.schemes.map((scheme) => ({ [scheme]: scopes })),
    'x-credits': credits ?? 0,
    parameters: [
      ...components.parameters(inputs.path, 'path'),
      ...components.parameters(inputs.query, 'query'),
      ...components.parameters(operation.agentHeaders ? AgentContext : undefined, 'header', AGENT_HEADERS),
    ],
    requestBody: requestBodyOf(operation, components),
    responses: { [status]: success, ...Object.fromEntries(refusals) },
  };
}

function requestBodyOf({ inputs: { body }, upload }: BoundOperation, components: Components): object | undefined {
  if (upload) return { required: true, content: { [upload]: { schema: { type: 'string', format: 'binary' } } } };
  return (
    body && {
      required: planOf(body).fields.some(({ required }) => required),
      content: components.json(body, exampleOf(body)),
    }
  );
}

function exampleRefusal(status: number): ErrorEnvelope | undefined {
  const refusal = EXAMPLE_REFUSALS.find((example) => example.status === status);
  return refusal && envelopeOf(refusal, new Call('b1946ac9-2a7c-4e1f-8f53-0c6d1e7a9b24'));
}

/** The scopes and the price, in words. */
export function termsOf({ scopes, credits, role }: BoundOperation): string {
  const price = typeof credits === 'number' ? `${credits} credit${credits === 1 ? '' : 's'}` : credits;
  return [role && 'Operators only.', scopes.length > 0 && `Scope: ${scopes.join(', ')}.`, credits && `Price: ${price}.`]
    .filter(Boolean)
    .join(' ');
}

function tagOf({ name, schemes, role, credits }: BoundOperation): string {
  if (role) return 'Administration';
  if (schemes.includes('consoleToken') || name.startsWith('console/')) return 'Console';
  return credits ? 'Intelligence' : 'Service';
}

function errorStatusesOf({ schemes, inputs, credits, agentHeaders, upload, errors = [] }: BoundOperation): number[] {
  const paged = [inputs.body, inputs.query].some((dto) => dto && planOf(dto).names.has('cursor'));
  return [
    ...(schemes.length > 0 ? [401, 403, 429, 503] : []),
    ...(inputs.body || upload ? [400, 413] : []),
    ...(inputs.body || inputs.query || inputs.path || agentHeaders ? [422] : []),
    ...(inputs.path && !credits ? [404] : []),
    ...(paged ? [400, 410] : []),
    ...(credits ? [402, 504] : []),
    ...errors,
  ];
}
