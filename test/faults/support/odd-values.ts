import fc from 'fast-check';

const SEED = Number(process.env.TIS_TEST_SEED ?? 1);
const HUGE = -1e308;

const resolve = (schema: any, schemas: Record<string, object>) =>
  schema.$ref ? { ...schemas[schema.$ref.split('/').pop()], ...schema } : schema;

/** As JSON, with a number that is too large for a double in place of the huge one. */
export const withInfinities = (value: unknown) => JSON.stringify(value)?.replaceAll(String(HUGE), '1e999');

const oddText = fc.oneof(
  fc.constantFrom(
    '',
    ' ',
    '\0',
    'a\0b\0c',
    '\ud800\ud800x',
    '__proto__',
    'constructor',
    'toString',
    '%%%',
    "'; --",
    '\\\\\\',
    '(((',
  ),
  fc.constantFrom(
    'actor--',
    'cve--\0',
    'ip--1',
    'url--x',
    'report--x',
    'hash--',
    '---',
    'pkg:%',
    'cpe:2.3:',
    'http://[',
    'a'.repeat(1024),
  ),
  fc.constantFrom(
    '0000-01-01',
    '0001-01-01',
    '9999-12-31',
    '9999-12-31T23:59:59-23:00',
    '9'.repeat(400),
    'CVE-9999-' + '9'.repeat(30),
  ),
  fc.string({ unit: 'binary', maxLength: 12 }),
);

const oddValue = fc.oneof(
  fc.constantFrom(0, -1, 1.5, 2 ** 31, 2 ** 53, 1e308, HUGE, true, null, [], {}, [null], [[]], [''], [{}]),
  fc.constant(JSON.parse('{"__proto__":{"polluted":true},"constructor":{"prototype":{"polluted":true}}}')),
  fc.constant(JSON.parse('['.repeat(40) + ']'.repeat(40))),
  fc.jsonValue({ maxDepth: 2 }),
  oddText,
);

function drawFrom<Value>(arbitrary: fc.Arbitrary<Value>) {
  const values = fc.sample(arbitrary, { seed: SEED, numRuns: 997 });
  let drawn = 0;
  return () => values[drawn++ % values.length];
}

export const drawText = drawFrom(oddText);
export const drawValue = drawFrom(oddValue);

/** Copies of a schema's example, each with something odd in one place, for every place at every depth. */
export function spoiledCopies(root: object, schemas: Record<string, object>): unknown[] {
  function exampleOf(reference: any): unknown {
    const { examples, properties, required = [], enum: choices, anyOf } = resolve(reference, schemas);
    if (examples || choices || anyOf) return examples?.[0] ?? choices?.[0] ?? exampleOf(anyOf[0]);
    if (!properties) return 'text';
    const names = Object.keys(properties).filter((name) => required.includes(name) || properties[name].examples);
    return Object.fromEntries(names.map((name) => [name, exampleOf(properties[name])]));
  }

  function spoil(reference: any): unknown[] {
    const schema = resolve(reference, schemas);
    if (schema.anyOf) return schema.anyOf.flatMap(spoil);
    if (schema.items) return [drawValue(), ...spoil(schema.items).map((item) => [item])];
    if (schema.type === 'string' && !schema.enum) return [drawValue(), drawText(), drawText()];
    if (!schema.properties) return [drawValue(), schema.maximum ?? schema.enum?.at(-1) ?? drawValue()];
    const example = exampleOf(schema) as object;
    const fields = Object.entries(schema.properties).filter(([name]) => name !== 'agent_context');
    return [
      drawValue(),
      {},
      ...fields.flatMap(([name, field]) => spoil(field).map((value) => ({ ...example, [name]: value }))),
    ];
  }

  return spoil(root);
}

/** Requests that mostly fit a schema, so that they get past validation: any of its fields together, with names that the server knows. */
export function fittingValues(
  root: object,
  schemas: Record<string, object>,
  names: string[],
  count: number,
): unknown[] {
  function arbitraryOf(reference: any): fc.Arbitrary<unknown> {
    const schema = resolve(reference, schemas);
    const { type, examples = [], minimum = 0, maximum = 2 ** 31, properties, required = [] } = schema;
    const or = (other: fc.Arbitrary<unknown>) =>
      examples.length ? fc.oneof(fc.constantFrom(...examples), other) : other;
    if (schema.anyOf) return or(fc.oneof(...schema.anyOf.map(arbitraryOf)));
    if (schema.enum) return fc.constantFrom(...schema.enum);
    if (schema.items) return or(fc.array(arbitraryOf(schema.items), { minLength: schema.minItems, maxLength: 4 }));
    if (type === 'boolean') return fc.boolean();
    if (type === 'integer') return fc.integer({ min: minimum, max: maximum });
    if (type === 'number') return fc.double({ min: minimum, max: maximum, noNaN: true });
    if (schema.format?.startsWith('date'))
      return fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
    if (type === 'string') {
      const name = fc.constantFrom(...names);
      return or(
        fc.oneof(
          name,
          name,
          oddText,
          fc.tuple(name, fc.oneof(name, oddText)).map((words) => words.join(' ')),
        ),
      );
    }
    if (!properties) return or(oddValue);
    const fields = Object.entries<any>(properties).filter(([name]) => !['agent_context', 'cursor'].includes(name));
    const model = fields.map(([name, field]) => {
      const chance = required.includes(name) ? 1 : field.examples ? 0.9 : 0.25;
      const weighted = (arbitrary: fc.Arbitrary<unknown>, share: number) => ({
        arbitrary,
        weight: Math.round(100 * share),
      });
      return [name, fc.oneof(weighted(arbitraryOf(field), chance), weighted(fc.constant(undefined), 1 - chance))];
    });
    return fc.record(Object.fromEntries(model), { noNullPrototype: true });
  }
  return fc.sample(arbitraryOf(root), { seed: SEED, numRuns: count });
}
