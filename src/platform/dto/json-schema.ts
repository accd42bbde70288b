import { planOf } from './dto-class.js';
import type { DtoClass, FieldOptions, JsonSchema, SchemaContext, Shape } from './shape.js';

export function describeField(shape: Shape, options: FieldOptions, context: SchemaContext): JsonSchema {
  const schema = shape.schema(context);
  return {
    ...(options.nullable ? { anyOf: [schema, { type: 'null' }] } : schema),
    ...(options.description !== undefined && { description: options.description }),
    ...(options.default !== undefined && { default: options.default }),
    ...(options.example !== undefined && { examples: [options.example] }),
  };
}

export function describeObject(dto: DtoClass, outer: Omit<SchemaContext, 'reply'>): JsonSchema {
  const { fields, open, reply } = planOf(dto);
  const context: SchemaContext = { reply, schemaOf: (nested) => outer.schemaOf(nested) };
  const required = fields.filter(
    (field) => field.required && !(outer.inheritsContext && field.name === 'agent_context'),
  );
  return {
    type: 'object',
    properties: Object.fromEntries(
      fields.map(({ name, shape, options }) => [name, describeField(shape, options, context)]),
    ),
    ...(required.length > 0 && { required: required.map(({ name }) => name) }),
    // A reply may gain fields, so its schema leaves them unsaid.
    ...((open || !reply) && { additionalProperties: open }),
  };
}

/** A request made of the examples of its fields. A nested object is included if it is required. */
export function exampleOf(dto: DtoClass): Record<string, unknown> {
  const example: Record<string, unknown> = {};
  for (const { name, shape, options, required } of planOf(dto).fields) {
    if (options.example !== undefined) example[name] = options.example;
    else if (required && shape.dto) example[name] = exampleOf(shape.dto);
  }
  return example;
}
