import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/** Refuses, in tests, the reply fields that the document leaves unsaid. */
function closeObjects(_key: string, value: any) {
  return value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;
}

/** The server's own /openapi.json, for checking its replies. */
export class ApiDescription {
  readonly document: any;
  private readonly ajv = new Ajv2020({
    strict: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  private readonly routes: { method: string; pattern: RegExp; operation: any }[];

  constructor(text: string) {
    this.document = JSON.parse(text);
    addFormats(this.ajv).addSchema({ components: JSON.parse(text, closeObjects).components }, 'api');
    this.routes = Object.entries<any>(this.document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        method: method.toUpperCase(),
        pattern: new RegExp(`^${path.replace(/\{\w+\}/g, '[^/?]+')}(\\?|$)`),
        operation,
      })),
    );
  }

  operationAt(method: string, path: string) {
    return this.routes.find((route) => route.method === method && route.pattern.test(path))?.operation;
  }

  takesContextInBody(operation: any): boolean {
    const name = operation?.requestBody?.content['application/json']?.schema.$ref.split('/').pop();
    return Boolean(this.document.components.schemas[name]?.properties.agent_context);
  }

  takesContextInHeaders(operation: any): boolean {
    return Boolean(operation?.parameters.some(({ name }) => name === 'X-Agent-Run-ID'));
  }

  check(method: string, path: string, status: number, body: unknown) {
    const operation = this.operationAt(method, path);
    if (!operation && (status < 400 || path === '/mcp')) return;
    const reference = operation
      ? operation.responses[status]?.content['application/json'].schema.$ref
      : '#/components/schemas/ErrorEnvelope';
    const reply = `${method} ${path.slice(0, 200)} gave ${status} ${JSON.stringify(body).slice(0, 400)}`;
    if (!reference) throw new Error(`${reply}, a status that it doesn't declare`);
    const validate = this.ajv.getSchema(`api${reference}`)!;
    if (validate(body)) return;
    const faults = validate.errors!.map(
      (error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`,
    );
    throw new Error(`A reply doesn't fit /openapi.json: ${faults.join('; ')}\n${reply}`);
  }
}
