import { Global, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core/constants.js';
import { DiscoveryModule } from '@nestjs/core/discovery/index.js';
import { CallRecorder, OperationRegistry, Pipeline } from '../operations/index.js';
import { DocsController } from './docs.controller.js';
import { ErrorFilter } from './error.filter.js';
import { OperationGuard } from './operation.guard.js';
import { PipelineInterceptor } from './pipeline.interceptor.js';
import { ProbesController } from './probes.controller.js';

/** Serves the declared operations. It needs global providers of `Authenticator`, `RateLimiter` and `Biller`. */
@Global()
@Module({
  imports: [DiscoveryModule],
  controllers: [ProbesController, DocsController],
  providers: [
    OperationRegistry,
    Pipeline,
    CallRecorder,
    { provide: APP_GUARD, useClass: OperationGuard },
    { provide: APP_INTERCEPTOR, useClass: PipelineInterceptor },
    { provide: APP_FILTER, useClass: ErrorFilter },
  ],
  exports: [OperationRegistry, Pipeline, CallRecorder],
})
export class OperationsModule {}
