import { type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { type Observable, of } from 'rxjs';
import { type BoundOperation, JsonText, Pipeline } from '../operations/index.js';
import type { Exchange } from './exchange.js';

/** Hands a request to the pipeline, which calls the handler itself, exactly as it does for an MCP tool. */
@Injectable()
export class PipelineInterceptor implements NestInterceptor {
  constructor(private readonly pipeline: Pipeline) {}

  async intercept(context: ExecutionContext): Promise<Observable<JsonText | undefined>> {
    const { operation, call, input } = context.getArgByIndex<Exchange>(0);
    const { json } = await this.pipeline.run(operation as BoundOperation, call, input);
    return of(json === undefined ? undefined : new JsonText(json));
  }
}
