export { Open, planOf, readDto, Reply } from './dto-class.js';
export * from './fields.js';
export { MAX_PRODUCTS, refuseDeepNesting } from './free-json.js';
export { describeObject, exampleOf } from './json-schema.js';
export { type DtoClass, isJsonObject, type JsonSchema, storable } from './shape.js';
