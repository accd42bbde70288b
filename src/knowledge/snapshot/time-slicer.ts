import { setImmediate } from 'node:timers/promises';
import type { Pause } from './view.js';

const SLICE_MS = 5;

/** Work that runs side by side shares one slice, so a request waits no longer however much of it there is. */
export function timeSlicer(giveWay: () => Promise<void> = setImmediate): Pause {
  let sliceEnds = performance.now() + SLICE_MS;
  let nextSlice: Promise<void> | undefined;
  return () => {
    if (performance.now() < sliceEnds) return undefined;
    return (nextSlice ??= giveWay().then(() => {
      nextSlice = undefined;
      sliceEnds = performance.now() + SLICE_MS;
    }));
  };
}

const ITEMS_BETWEEN_PAUSES = 256;

/** For many items that each take microseconds, where awaiting after every one would cost more than the work. */
export async function eachSliced<Item>(items: Iterable<Item>, pause: Pause, work: (item: Item) => void): Promise<void> {
  let done = 0;
  for (const item of items) {
    work(item);
    if (++done % ITEMS_BETWEEN_PAUSES === 0) await pause();
  }
}
