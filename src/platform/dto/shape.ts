import type { Location, Problem } from '../errors.js';

const MAX_PROBLEMS = 20;

export type DtoClass<Dto extends object = object> = new () => Dto;
export type JsonSchema = Record<string, unknown>;
export type JsonType = 'string' | 'number' | 'boolean' | 'array' | 'object';

/** The state of one pass over a request's input. */
export class Reading {
  readonly problems: Problem[] = [];

  constructor(
    /** Where the reader is; shapes push and pop. */
    readonly path: Location,
    /** Stands in for a missing `agent_context`. */
    readonly inheritedContext?: object,
  ) {}

  /** Everything in a query string, path or header is text, also numbers. */
  get fromText(): boolean {
    return this.path[0] === 'query' || this.path[0] === 'path' || this.path[0] === 'header';
  }

  fail(type: string, msg: string, key?: string): undefined {
    if (this.problems.length < MAX_PROBLEMS) {
      this.problems.push({ loc: key === undefined ? [...this.path] : [...this.path, key], msg, type });
    }
    return undefined;
  }

  within(key: string | number, shape: Shape, value: unknown): unknown {
    this.path.push(key);
    const result = shape.read(value, this);
    this.path.pop();
    return result;
  }
}

export interface SchemaContext {
  /** Limits that requests get by default don't bind replies. */
  reply: boolean;
  /** The agent context may be left out. */
  inheritsContext?: boolean;
  schemaOf(dto: DtoClass): JsonSchema;
}

/** One kind of value: how it is checked and how it is documented, together so that the two can't drift. */
export interface Shape {
  type?: JsonType;
  /** The class of an object with declared fields. */
  dto?: DtoClass;
  /** The cleaned value. What is wrong goes to `reading.fail`. */
  read(value: unknown, reading: Reading): unknown;
  schema(context: SchemaContext): JsonSchema;
}

export interface FieldOptions {
  /** In a request. The fields of a `@Reply()` class are required unless `optional`. */
  required?: boolean;
  optional?: boolean;
  /** Null is a value of its own. Otherwise, in a request, it means absent. */
  nullable?: boolean;
  /** For a nested class, `{}` fills in that class's own defaults. */
  default?: unknown;
  description?: string;
  example?: unknown;
}

export function jsonTypeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return jsonTypeOf(value) === 'object';
}

/** PostgreSQL can store neither NUL nor half a surrogate pair. Replacing them keeps every offset. */
export function storable(text: string): string {
  return (text.includes('\0') ? text.replaceAll('\0', '\uFFFD') : text).toWellFormed();
}
