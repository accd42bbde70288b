export * from './agent-context.js';
export * from './batch.js';
export * from './call.js';
export * from './call-recorder.js';
export * from './caller.js';
export * from './error-envelope.js';
export { CurrentCall, FOR_OPERATORS, Operation } from './operation.js';
export * from './operation-registry.js';
export * from './pipeline.js';
