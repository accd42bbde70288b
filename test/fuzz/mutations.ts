import fc from 'fast-check';

/** `FUZZ_SEED=7 FUZZ_SCALE=100 npm test -- test/fuzz` searches further than the usual run. */
export const runs = (count: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
});

/** JSON that `JSON.stringify` can't write, by the text that stands for it until then. */
const RAW_JSON = {
  '<deep array>': '['.repeat(20_000) + ']'.repeat(20_000),
  '<deep object>': `${'{"a":'.repeat(9000)}1${'}'.repeat(9000)}`,
  '<infinite>': '1e999',
  '<prototype>': '{"__proto__":{"type":"x"},"constructor":1,"toString":1,"valueOf":null}',
};

/** Random enough not to compress, so that it overflows an index entry. */
const noise = fc.sample(fc.stringMatching(/^[a-z\d]{40}$/), { seed: 1, numRuns: 100 }).join('');

export const oddText = fc.constantFrom(
  ...['', ' ', '\0', '\ud800', '\udfff', '\ufeff', '\u202e', 'İ', 'ß', '𝕏', '\n', '\r', '\t', '\\', '%', '%00', '%e0'],
  ...['"', "'", ',', ';', '|', ':', '.', '*', '/', '#', '-', '--', '[', ']', '(', ')', '{', '}', '<', '>', '&#0;', '@'],
  ...['__proto__', 'constructor', 'toString', 'null', 'NaN', '-1', '0', '1e999', '1e-60', '9'.repeat(30), '0x10'],
  ...['0000-00-00', '0001-01-01', '1969-12-31', '2026-02-30', '2999-12-31', '9999-12-31T23:59:59Z', '+275760-09-13'],
  ...[
    'CVE-2026-99999999999',
    'T9059',
    'G9001',
    '::',
    '::ffff:1.2.3.4',
    'http://[',
    'xn--',
    '&a [*a]',
    '!!binary',
    '---',
  ],
  noise,
  '語'.repeat(100) +
    [...noise.slice(0, 490)]
      .map((letter, at) => String.fromCodePoint(0x4e00 + ((at * letter.charCodeAt(0)) % 20_000)))
      .join(''),
);

const oddValue = fc.oneof(
  oddText,
  fc.constantFrom(null, true, false, 0, -1, 1e-60, 2 ** 31, 2 ** 53, 1e308, [], {}, [null], [[]], [{}], { a: {} }),
  fc.constantFrom(...Object.keys(RAW_JSON)),
);

const position = fc.noBias(fc.nat(1_000_000));
const edits = <Odd>(odd: fc.Arbitrary<Odd>) =>
  fc.array(fc.record({ at: position, inside: position, kind: fc.noBias(fc.nat(5)), odd: fc.noBias(odd) }), {
    minLength: 1,
    maxLength: 5,
  });

/** The text with parts cut off, dropped, repeated, replaced or added. */
export function mutatedText(sample: string) {
  return edits(oddText).map((list) =>
    list.reduce((text, { at, inside, kind, odd }) => {
      const pieces = text.split(/([\s,"'<>]+)/);
      const [start, piece] = [at % (text.length + 1), at % pieces.length];
      if (kind === 0 && inside % 3 === 0) return text.slice(0, start);
      if (kind === 1) return text.slice(0, start) + text.slice(start + (inside % 9));
      if (kind === 2) return text.slice(0, start + (inside % 60)) + text.slice(start);
      if (kind === 3) return text.slice(0, start) + odd + text.slice(start);
      return pieces.with(piece, odd).join('');
    }, sample),
  );
}

function slotsOf(value: any): [holder: any, key: string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key): [any, string][] => [[value, key], ...slotsOf(value[key])]);
}

/** Valid JSON in which some values are missing, misplaced, of another type or oddly spelt. */
function mutatedJson(sample: unknown) {
  return edits(oddValue).map((list) => {
    const root = { sample: JSON.parse(JSON.stringify(sample)) };
    for (const { at, inside, kind, odd } of list) {
      const slots = slotsOf(root);
      const [[holder, key], [otherHolder, otherKey]] = [slots[at % slots.length], slots[inside % slots.length]];
      const old = holder[key];
      if (kind === 0) holder[key] = holder === root ? null : undefined;
      else if (kind === 1) holder[key] = inside % 2 ? [old] : structuredClone(otherHolder[otherKey]);
      else if (kind === 2 && typeof old === 'string' && typeof odd === 'string')
        holder[key] = old.slice(0, inside % (old.length + 1)) + odd + old.slice(inside % (old.length + 1));
      else holder[key] = structuredClone(odd);
    }
    return Object.entries(RAW_JSON).reduce(
      (json, [name, raw]) => json.replaceAll(`"${name}"`, raw),
      JSON.stringify(root.sample ?? null),
    );
  });
}

export function mutatedFile(sample: unknown) {
  if (typeof sample === 'string') return mutatedText(sample);
  return fc.oneof(
    { weight: 5, arbitrary: mutatedJson(sample) },
    { weight: 1, arbitrary: mutatedText(JSON.stringify(sample)) },
  );
}
