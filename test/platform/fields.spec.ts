import { validateSync } from 'class-validator';
import {
  Choice,
  Decimal,
  Integer,
  List,
  Nested,
  OneOf,
  Open,
  OpenObject,
  readDto,
  Text,
  Timestamp,
} from '../../src/platform/index.js';

@Open()
class Options {
  @Integer({ min: 1, default: 5 }) count!: number;
}

class Sample {
  @Text({ min: 2, max: 3 }) word?: string;
  @Decimal({ max: 1 }) share?: number;
  @Choice(['Linux'], { anyCase: true }) platform?: string;
  @Timestamp() at?: string;
  @List(OneOf([Text(), Options])) things?: unknown[];
  @Nested(Options, { default: {} }) options!: Options;
  @OpenObject() free?: object;
}

const many = (length: number) => Array(length).fill('x');

it.each([
  [{ word: null }, {}],
  [{ word: '🐻🐻🐻' }, { word: '🐻🐻🐻' }],
  [{ platform: 'LINUX' }, { platform: 'Linux' }],
  [{ at: '2026-08-22' }, { at: '2026-08-22T00:00:00.000Z' }],
  [{ at: '2026-08-22T14:00:00+02:00' }, { at: '2026-08-22T12:00:00.000Z' }],
  [{ things: ['a', {}] }, { things: ['a', { count: 5 }] }],
  [{ options: { count: 2, other: true } }, { options: { count: 2 } }],
  [{ free: { products: many(201) } }, { free: { products: many(201) } }],
  [JSON.parse('{"free":{"__proto__":{"a":1},"b\\u0000":["\\ud800"]}}'), { free: { 'b\ufffd': ['\ufffd'] } }],
])('reads case %#', (sent, expected) => {
  expect(readDto(Sample, sent)).toEqual({ options: { count: 5 }, ...expected });
});

it.each([
  [{ word: '🐻' }, 'word', 'string_too_short'],
  [{ word: 'four' }, 'word', 'string_too_long'],
  [{ share: '0.5' }, 'share', 'float_type'],
  [JSON.parse('{"share":-1e999}'), 'share', 'float_type'],
  [{ options: { count: 1.5 } }, 'options.count', 'int_type'],
  [{ options: { count: 1e30 } }, 'options.count', 'less_than_equal'],
  [{ options: { other: many(201) } }, 'options.other', 'too_long'],
  [{ platform: 'constructor' }, 'platform', 'enum'],
  [{ at: '2026-02-30T00:00:00Z' }, 'at', 'datetime_parsing'],
  [{ at: '0000-01-01' }, 'at', 'datetime_parsing'],
  [{ things: many(201) }, 'things', 'too_long'],
  [{ things: ['a', null] }, 'things.1', 'union_type'],
  [JSON.parse('{"__proto__":1}'), '__proto__', 'extra_forbidden'],
])('refuses case %#', (sent, place, type) => {
  const loc = ['body', ...place.split('.').map((key) => (/^\d$/.test(key) ? Number(key) : key))];
  expect(() => readDto(Sample, sent)).toThrow(
    expect.objectContaining({ extras: { detail: [{ loc, type, msg: expect.any(String) }] } }),
  );
});

it("declares constraints that class-validator's own validation enforces too", () => {
  const errors = validateSync(Object.assign(new Sample(), { word: 'four', share: 0.5 }));
  expect(errors.map(({ property }) => property)).toEqual(['word']);
});
