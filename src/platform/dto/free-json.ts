import { invalidField } from '../errors.js';
import { isJsonObject, type Reading, type Shape, storable } from './shape.js';

const MAX_NESTING = 32;
export const MAX_LIST_LENGTH = 200;
export const MAX_PRODUCTS = 2000;

/** `wrapping` is how many levels of a protocol's own may stand around the request. */
export function refuseDeepNesting(body: unknown, wrapping = 0): void {
  if (isNestedTooDeep(body, 1 - wrapping))
    throw invalidField(['body'], `Nested more than ${MAX_NESTING} deep`, 'too_deep');
}

function isNestedTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth > MAX_NESTING) return true;
  for (const member of Object.values(value)) if (isNestedTooDeep(member, depth + 1)) return true;
  return false;
}

export function refuseLongList(reading: Reading, max: number): undefined {
  return reading.fail('too_long', `Should have at most ${max} items`);
}

/** JSON of any form, held only to the limits of every request. */
export const FREE_JSON: Shape = {
  read(value, reading) {
    if (typeof value === 'string') return storable(value);
    if (Array.isArray(value)) {
      const max = reading.path.at(-1) === 'products' ? MAX_PRODUCTS : MAX_LIST_LENGTH;
      if (value.length > max) return refuseLongList(reading, max);
      return value.map((item, index) => reading.within(index, FREE_JSON, item));
    }
    return isJsonObject(value) ? readMembers(value, FREE_JSON, reading) : value;
  },
  schema: () => ({}),
};

export function readMembers(value: object, member: Shape, reading: Reading): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key, item]) => key !== '__proto__' && item !== null)
      .map(([key, item]) => [storable(key), reading.within(key, member, item)]),
  );
}
