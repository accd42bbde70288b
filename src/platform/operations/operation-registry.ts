import { Injectable, type OnModuleInit, RequestMethod } from '@nestjs/common';
import { METHOD_METADATA, PARAMTYPES_METADATA, PATH_METADATA, ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import { DiscoveryService } from '@nestjs/core/discovery/index.js';
import { MetadataScanner } from '@nestjs/core/metadata-scanner.js';
import type { DtoClass } from '../dto/index.js';
import { Settings } from '../settings.js';
import type { Scheme, Scope } from './caller.js';
import { DECLARATION, type Declaration } from './operation.js';

type Handler = (...args: unknown[]) => unknown;
export type ParameterKind = 'body' | 'query' | 'path' | 'request' | 'response' | 'call';

const PARAMETER_KINDS: Record<string, ParameterKind> = {
  [RouteParamtypes.BODY]: 'body',
  [RouteParamtypes.QUERY]: 'query',
  [RouteParamtypes.PARAM]: 'path',
  [RouteParamtypes.REQUEST]: 'request',
  [RouteParamtypes.RESPONSE]: 'response',
};

/** A declaration joined to its route and handler. */
export interface BoundOperation extends Declaration {
  method: string;
  /** As OpenAPI spells it: `/v2/entities/{canonical_id}`. */
  path: string;
  /** In the ledger, logs and metrics: the path after `/v2/`. */
  name: string;
  /** Empty when public. */
  schemes: Scheme[];
  scopes: Scope[];
  inputs: { body?: DtoClass; query?: DtoClass; path?: DtoClass };
  parameters: ParameterKind[];
  invoke: Handler;
}

/** Every `@Operation` of the application, for the HTTP routes, OpenAPI and MCP alike. */
@Injectable()
export class OperationRegistry implements OnModuleInit {
  private readonly byHandler = new Map<unknown, BoundOperation>();

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    for (const { instance } of this.discovery.getControllers()) {
      const controller = instance as Record<string, Handler>;
      for (const key of this.scanner.getAllMethodNames(Object.getPrototypeOf(controller) as object)) {
        const handler = controller[key] as Handler;
        if (Reflect.hasMetadata(DECLARATION, handler)) this.byHandler.set(handler, this.bind(controller, key, handler));
      }
    }
  }

  get all(): BoundOperation[] {
    return [...this.byHandler.values()];
  }

  of(handler: unknown): BoundOperation | undefined {
    return this.byHandler.get(handler);
  }

  private bind(controller: object, key: string, handler: Handler): BoundOperation {
    const declaration = Reflect.getMetadata(DECLARATION, handler) as Declaration;
    const pieces = [controller.constructor, handler].map(
      (target) => Reflect.getMetadata(PATH_METADATA, target) as string,
    );
    const path = `/${pieces.join('/').split('/').filter(Boolean).join('/')}`.replace(/:(\w+)/g, '{$1}');
    return {
      ...declaration,
      method: RequestMethod[Reflect.getMetadata(METHOD_METADATA, handler) as RequestMethod],
      path,
      name: path.replace(/^\/(v2\/)?/, ''),
      schemes: this.schemesOf(declaration, path),
      scopes: [declaration.scope ?? []].flat(),
      ...parametersOf(controller, key),
      invoke: handler.bind(controller),
    };
  }

  private schemesOf({ auth }: Declaration, path: string): Scheme[] {
    if (auth === 'public') return [];
    const schemes = new Set([auth].flat());
    const standsForKey = this.settings.machineTokens === 'all' && path !== '/v2/auth/token';
    if (standsForKey && schemes.has('apiKey')) schemes.add('machineToken');
    return [...schemes];
  }
}

function parametersOf(controller: object, key: string): Pick<BoundOperation, 'inputs' | 'parameters'> {
  type Marks = Record<string, { index: number; data?: unknown; factory?: unknown }>;
  const marks = (Reflect.getMetadata(ROUTE_ARGS_METADATA, controller.constructor, key) ?? {}) as Marks;
  const types = Reflect.getMetadata(PARAMTYPES_METADATA, controller, key) as DtoClass[];
  const inputs: BoundOperation['inputs'] = {};
  const parameters: ParameterKind[] = [];
  for (const [mark, { index, data, factory }] of Object.entries(marks)) {
    const kind = factory ? 'call' : PARAMETER_KINDS[mark.split(':')[0] ?? ''];
    const isInput = kind === 'body' || kind === 'query' || kind === 'path';
    if (!kind || data !== undefined || (isInput && types[index] === Object)) {
      throw new Error(`Parameter ${index} of ${controller.constructor.name}.${key} must be a whole request class`);
    }
    parameters[index] = kind;
    if (isInput) inputs[kind] = types[index];
  }
  return { inputs, parameters };
}
