import { createParamDecorator, HttpCode } from '@nestjs/common';
import type { DtoClass } from '../dto/index.js';
import type { Scheme, Scope } from './caller.js';

export const DECLARATION = Symbol('operation');

export interface Declaration {
  /** The schemes that it accepts. */
  auth: Scheme | Scheme[] | 'public';
  /** The credential needs all of these. */
  scope?: Scope | Scope[];
  role?: 'operator';
  /** Only for accounts with feed access. */
  feedAccess?: boolean;
  /** A fixed price; or words that explain a price which the handler sets as `call.credits`. */
  credits?: number | string;
  summary: string;
  description?: string;
  /** Without it, the operation is left out of OpenAPI. */
  reply?: DtoClass;
  /** Of a success; 200 unless given. */
  status?: number;
  /** The agent context comes in the X-Agent-* headers. */
  agentHeaders?: boolean;
  /** An unknown or repeated query parameter is a 400 instead of being ignored. */
  strictQuery?: boolean;
  /** The media type of a body that the handler reads itself, through `@Req()`. */
  upload?: string;
  /** Statuses beyond those that follow from the rest of the declaration. */
  errors?: number[];
  /** It only passes calls on to other operations, which make their own checks after the credentials. */
  relay?: boolean;
  /** Its name as an MCP tool. */
  tool?: string;
}

export const FOR_OPERATORS = { auth: 'consoleToken', role: 'operator' } as const;

/**
 * Declares who may call a route, what it costs and how it is documented. A route without it is refused.
 * The handler may take `@Body()`, `@Query()` and `@Param()` classes, `@CurrentCall()`, `@Req()` and `@Res()`.
 */
export function Operation(declaration: Declaration): MethodDecorator {
  return (target, key, descriptor) => {
    Reflect.defineMetadata(DECLARATION, declaration, descriptor.value as object);
    HttpCode(declaration.status ?? 200)(target, key, descriptor);
  };
}

/** Marks the parameter that the pipeline fills with the `Call`. */
export const CurrentCall = createParamDecorator(() => undefined);
