import { setImmediate } from 'node:timers/promises';
import type { Pause } from './view.js';

const SLICE_MS = 20;

export function timeSlicer(): Pause {
  let sliceEnds = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() < sliceEnds) return undefined;
    return setImmediate().then(() => {
      sliceEnds = performance.now() + SLICE_MS;
    });
  };
}
