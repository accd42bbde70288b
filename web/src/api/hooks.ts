import { useEffect, useRef, useState } from 'preact/hooks';
import { get } from './client.js';

export interface Resource<Value> {
  value?: Value;
  error?: Error;
  reload: () => void;
}

/** What `load` gives for `key`. A reload keeps the old value on screen; another key doesn't. */
export function useLoaded<Value>(key: string, load: () => Promise<Value>): Resource<Value> {
  const [state, setState] = useState<{ key: string; value?: Value; error?: Error }>({ key });
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ key, value }),
      (error: Error) => wanted && setState((old) => ({ ...(old.key === key && old), key, error })),
    );
    return () => void (wanted = false);
  }, [key, round]);
  return { ...(state.key === key && state), reload: () => setRound((last) => last + 1) };
}

export function useResource<Value>(url: string): Resource<Value> {
  return useLoaded(url, () => get<Value>(url));
}

export interface Pages<Row> extends Resource<Row[]> {
  /** Absent once every row is shown. */
  more?: () => void;
}

type Page<Row> = Record<string, Row[]> & { next_cursor?: string | null };

/** The rows in `field` of a paged list. Pages are read from the first each time, because cursors expire. */
export function usePages<Row>(url: string, field: string): Pages<Row> {
  const wantedPages = useRef(1);
  const { value, error, reload } = useLoaded(url, async () => {
    const rows: Row[] = [];
    let cursor: string | null | undefined;
    for (let count = 0; count === 0 || (cursor && count < wantedPages.current); count++) {
      const page: Page<Row> = await get(cursor ? `${url}?cursor=${encodeURIComponent(cursor)}` : url);
      rows.push(...(page[field] ?? []));
      cursor = page.next_cursor;
    }
    return { rows, cursor };
  });
  function more(): void {
    wantedPages.current++;
    reload();
  }
  return { value: value?.rows, error, reload, more: value?.cursor ? more : undefined };
}

export interface Action {
  busy: boolean;
  error?: Error;
  /** Does nothing while earlier work is running, so that a double click is one request. */
  run: (work: () => Promise<unknown>) => void;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  const running = useRef(false);
  function run(work: () => Promise<unknown>): void {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    work()
      .finally(() => (running.current = false))
      .then(
        () => setState({ busy: false }),
        (error: Error) => setState({ busy: false, error }),
      );
  }
  return { ...state, run };
}
