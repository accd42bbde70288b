/** In the order in which the keys first come. An item with no key is left out. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups];
}
