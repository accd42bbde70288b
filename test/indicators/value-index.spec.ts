import { ValueIndex } from '../../src/knowledge/indicators/value-index.js';

const indexOf = (...lists: string[][]) =>
  new ValueIndex(lists.map((values, position) => ({ position, values: [...values, ''].join('\n') }))).fill(
    () => undefined,
  );

it('finds the lists that hold a value, in their order, as a search of each would', async () => {
  const numbers = Array.from({ length: 2000 }, (_, at) => at);
  const lists = [2, 3, 5000, 7].map((step) => numbers.filter((at) => at % step === 1).map(String));
  const index = await indexOf(...lists, []);
  const found = numbers.map((at) => index.listsWith(String(at)).map(({ position }) => position));
  expect(found).toEqual(
    numbers.map((at) => lists.flatMap((values, position) => (values.includes(String(at)) ? position : []))),
  );
});

it('takes neither part of a value nor two values for one', async () => {
  // In so small a table, nearly half of all probes meet a value.
  for (let at = 0; at < 50; at++) {
    const [one, other] = [`a${at}.example`, `b${at}.example`];
    const index = await indexOf([one, other, 'c.example']);
    expect(index.listsWith(one)).toHaveLength(1);
    expect([`a${at}`, `${one}.`, '', `${one}\n${other}`].flatMap((text) => index.listsWith(text))).toEqual([]);
  }
});

it('finds nothing in no lists', async () => {
  expect((await indexOf()).listsWith('a.example')).toEqual([]);
});
