import { isEmail } from '../class-validator.js';
import { readIsoTime } from '../iso-time.js';
import { constrain, readObject } from './dto-class.js';
import { FREE_JSON, MAX_LIST_LENGTH, readMembers, refuseLongList } from './free-json.js';
import { describeField, describeObject } from './json-schema.js';
import {
  type DtoClass,
  type FieldOptions,
  isJsonObject,
  jsonTypeOf,
  type Reading,
  type Shape,
  storable,
} from './shape.js';

/** Decorates a property, or describes the members of another field: `@List(Text({ max: 128 }))`. */
export type Field = PropertyDecorator & { shape: Shape; options: FieldOptions };
type Member = Field | DtoClass;

/** Inclusive: of a number's value, a text's characters or a list's items. */
type Bounded = FieldOptions & { min?: number; max?: number };

const DECIMAL_TEXT = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const FLAG_TEXT = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

function field(options: FieldOptions, shape: Shape): Field {
  return Object.assign(constrain(shape, options), { shape, options });
}

function shapeOf(member: Member): Shape {
  const { shape, options } = 'shape' in member ? member : Nested(member);
  return { ...shape, schema: (context) => describeField(shape, options, context) };
}

export function Text(options: Bounded = {}): Field {
  const { min = 0, max = Infinity } = options;
  return field(options, {
    type: 'string',
    read(value, reading) {
      if (typeof value !== 'string') return reading.fail('string_type', 'Should be a string');
      // A character is one or two code units, so most texts need no counting.
      const clear = value.length > 2 * max || (value.length <= max && value.length >= 2 * min);
      const characters = clear ? value.length : [...value].length;
      if (characters < min) return reading.fail('string_too_short', `Should have at least ${min} characters`);
      if (characters > max) return reading.fail('string_too_long', `Should have at most ${max} characters`);
      return storable(value);
    },
    schema: () => ({ type: 'string', minLength: options.min, maxLength: options.max }),
  });
}

/** Read in lower case. */
export function Email(options: FieldOptions = {}): Field {
  return field(options, {
    type: 'string',
    read: (value, reading) =>
      typeof value === 'string' && value === storable(value) && isEmail(value.trim(), { require_tld: false })
        ? value.trim().toLowerCase()
        : reading.fail('value_error', 'Should be an email address'),
    schema: () => ({ type: 'string', maxLength: 254 }),
  });
}

function numeric(type: 'integer' | 'number', options: Bounded): Field {
  const { min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER } = options;
  return field(options, {
    type: 'number',
    read(given, reading) {
      const value = reading.fromText && typeof given === 'string' && DECIMAL_TEXT.test(given) ? Number(given) : given;
      if (type === 'integer' && !Number.isInteger(value)) return reading.fail('int_type', 'Should be a whole number');
      if (typeof value !== 'number' || !Number.isFinite(value)) return reading.fail('float_type', 'Should be a number');
      if (value < min) return reading.fail('greater_than_equal', `Should be at least ${min}`);
      if (value > max) return reading.fail('less_than_equal', `Should be at most ${max}`);
      return value;
    },
    schema: () => ({ type, minimum: options.min, maximum: options.max }),
  });
}

export const Integer = (options: Bounded = {}): Field => numeric('integer', options);
export const Decimal = (options: Bounded = {}): Field => numeric('number', options);

export function Flag(options: FieldOptions = {}): Field {
  return field(options, {
    type: 'boolean',
    read(given, reading) {
      const value = reading.fromText && typeof given === 'string' ? FLAG_TEXT.get(given.toLowerCase()) : given;
      return typeof value === 'boolean' ? value : reading.fail('bool_type', 'Should be true or false');
    },
    schema: () => ({ type: 'boolean' }),
  });
}

/** With `anyCase`, the value is read as the list spells it. */
export function Choice(values: readonly string[], options: FieldOptions & { anyCase?: boolean } = {}): Field {
  const keyOf = (text: string): string => (options.anyCase ? text.toLowerCase() : text);
  const spellings = new Map(values.map((value) => [keyOf(value), value]));
  return field(options, {
    type: 'string',
    read: (value, reading) =>
      (typeof value === 'string' ? spellings.get(keyOf(value)) : undefined) ??
      reading.fail('enum', `Should be one of: ${values.join(', ')}`),
    schema: () => ({ type: 'string', enum: values }),
  });
}

/** Read as `toISOString` spells it. A request may give a date alone. */
export function Timestamp(options: FieldOptions = {}): Field {
  return field(options, {
    type: 'string',
    read: (value, reading) =>
      (typeof value === 'string' ? readIsoTime(value)?.toISOString() : undefined) ??
      reading.fail('datetime_parsing', 'Should be an ISO 8601 time such as 2026-08-22T12:00:00Z'),
    schema: () => ({ type: 'string', format: 'date-time' }),
  });
}

/** A request's list holds at most 200 items unless it says otherwise. */
export function List(member: Member, options: Bounded = {}): Field {
  const item = shapeOf(member);
  const { min = 0, max = MAX_LIST_LENGTH } = options;
  return field(options, {
    type: 'array',
    read(given, reading) {
      const value = reading.fromText && typeof given === 'string' ? [given] : given;
      if (!Array.isArray(value)) return reading.fail('list_type', 'Should be an array');
      if (value.length < min) return reading.fail('too_short', `Should have at least ${min} items`);
      if (value.length > max) return refuseLongList(reading, max);
      return value.map((entry, index) => reading.within(index, item, entry));
    },
    schema: (context) => ({
      type: 'array',
      items: item.schema(context),
      minItems: options.min,
      maxItems: context.reply ? options.max : max,
    }),
  });
}

export function Nested(dto: DtoClass, options: FieldOptions = {}): Field {
  return field(options, {
    type: 'object',
    dto,
    read: (value, reading) => readObject(dto, value, reading),
    schema: (context) => (context.inheritsContext ? describeObject(dto, context) : context.schemaOf(dto)),
  });
}

/** An object with any keys, whose values are all of one kind. */
export function Dictionary(member: Member, options: FieldOptions = {}): Field {
  const item = shapeOf(member);
  return field(options, {
    type: 'object',
    read: (value, reading) =>
      isJsonObject(value) ? readMembers(value, item, reading) : reading.fail('dict_type', 'Should be an object'),
    schema: (context) => ({ type: 'object', additionalProperties: item.schema(context) }),
  });
}

export const AnyValue = (options: FieldOptions = {}): Field => field(options, FREE_JSON);
export const OpenObject = (options: FieldOptions = {}): Field => Dictionary(AnyValue(), options);

/** Several forms, such as a string or an object. A request's value is read by the first of its JSON type. */
export function OneOf(members: Member[], options: FieldOptions = {}): Field {
  const shapes = members.map(shapeOf);
  const expected = `Should be of type ${[...new Set(shapes.map(({ type }) => type))].join(' or ')}`;
  return field(options, {
    read(value, reading: Reading) {
      const shape = shapes.find(({ type }) => type === jsonTypeOf(value));
      return shape ? shape.read(value, reading) : reading.fail('union_type', expected);
    },
    schema: (context) => ({ anyOf: shapes.map((shape) => shape.schema(context)) }),
  });
}

/** Documented as the member, with its agent context optional, but passed on as sent for `readPart` to read. */
export function Deferred(member: Member, options: FieldOptions = {}): Field {
  const shape = shapeOf(member);
  return field(options, {
    dto: shape.dto,
    read: (value) => value,
    schema: (context) => shape.schema({ ...context, inheritsContext: true }),
  });
}
