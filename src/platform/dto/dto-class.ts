import { getMetadataStorage, ValidateBy } from '../class-validator.js';
import { type Location, validationError } from '../errors.js';
import { FREE_JSON } from './free-json.js';
import { type DtoClass, type FieldOptions, isJsonObject, Reading, type Shape } from './shape.js';

const FIELD_CONSTRAINT = 'field';
const REPLY = Symbol('reply');
const OPEN = Symbol('open');

export interface PlannedField {
  name: string;
  shape: Shape;
  options: FieldOptions;
  required: boolean;
}

export interface Plan {
  reply: boolean;
  open: boolean;
  fields: PlannedField[];
  names: ReadonlySet<string>;
}

/** Marks a class, and those that extend it, as part of a reply: its fields are present unless `optional`. */
export function Reply(): ClassDecorator {
  return (dto) => void Object.assign(dto, { [REPLY]: true });
}

/** Lets a class have undeclared fields. A request's are ignored. */
export function Open(): ClassDecorator {
  return (dto) => void Object.assign(dto, { [OPEN]: true });
}

/** Declares a field as a class-validator constraint. */
export function constrain(shape: Shape, options: FieldOptions): PropertyDecorator {
  const validate = (value: unknown): boolean => {
    if (value === undefined || value === null) return !options.required;
    const reading = new Reading(['body']);
    shape.read(value, reading);
    return reading.problems.length === 0;
  };
  return ValidateBy({ name: FIELD_CONSTRAINT, constraints: [shape, options], validator: { validate } });
}

const plans = new Map<DtoClass, Plan>();

/** class-validator's `validate` gathers a class's constraints anew for each object; a plan gathers them once. */
export function planOf(dto: DtoClass): Plan {
  let plan = plans.get(dto);
  if (!plan) plans.set(dto, (plan = makePlan(dto)));
  return plan;
}

function makePlan(dto: DtoClass): Plan {
  const parent = Object.getPrototypeOf(dto) as DtoClass;
  const fields = new Map((parent.prototype ? planOf(parent).fields : []).map((field) => [field.name, field]));
  const reply = REPLY in dto;
  for (const constraint of getMetadataStorage().getTargetValidationMetadatas(dto, '', true, false)) {
    if (constraint.target !== dto) continue;
    const name = constraint.propertyName;
    if (constraint.name !== FIELD_CONSTRAINT) throw new Error(`${dto.name}.${name} needs one of our field decorators`);
    const [shape, options] = constraint.constraints as [Shape, FieldOptions];
    fields.set(name, { name, shape, options, required: options.required ?? (reply && !options.optional) });
  }
  return { reply, open: OPEN in dto, fields: [...fields.values()], names: new Set(fields.keys()) };
}

export function readObject(dto: DtoClass, value: unknown, reading: Reading): object | undefined {
  if (!isJsonObject(value)) return reading.fail('dict_type', 'Should be an object');
  const plan = planOf(dto);
  const result = new dto() as Record<string, unknown>;
  for (const { name, shape, options, required } of plan.fields) {
    const given = value[name] ?? options.default;
    if (options.nullable && value[name] === null) result[name] = null;
    else if (given !== undefined) result[name] = reading.within(name, shape, given);
    else if (name === 'agent_context' && reading.inheritedContext) result[name] = reading.inheritedContext;
    else if (required) reading.fail('missing', 'Field required', name);
  }
  for (const name in value) {
    if (plan.names.has(name)) continue;
    if (plan.open) reading.within(name, FREE_JSON, value[name]);
    else if (!reading.fromText) reading.fail('extra_forbidden', 'Unknown field', name.slice(0, 64).toWellFormed());
  }
  return result;
}

/** The value as an instance of the class, with its defaults; or a 422 that lists what is wrong. */
export function readDto<Dto extends object>(
  dto: DtoClass<Dto>,
  value: unknown,
  loc: Location = ['body'],
  inheritedContext?: object,
): Dto {
  const reading = new Reading(loc, inheritedContext);
  const result = readObject(dto, value, reading);
  if (reading.problems.length > 0) throw validationError(reading.problems);
  return result as Dto;
}
