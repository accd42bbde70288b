import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that several components share. */
export class Store<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    this.current = value;
    for (const listener of this.listeners) listener(value);
  }

  subscribe(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, setValue] = useState(store.value);
  useLayoutEffect(() => store.subscribe(setValue), [store]);
  return store.value;
}
