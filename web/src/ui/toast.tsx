import type { VNode } from 'preact';
import { Store, useStore } from '../store.js';

const SHOWN_MS = 4000;
const message = new Store('');
let timer: number | undefined;

/** Says that something has worked. */
export function announce(text: string): void {
  message.set(text);
  clearTimeout(timer);
  timer = window.setTimeout(() => message.set(''), SHOWN_MS);
}

export function Toast(): VNode {
  return (
    <div class="toast" role="status">
      {useStore(message)}
    </div>
  );
}
