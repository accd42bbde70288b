import { Store } from '../store.js';

/** `#/runs?id=triage-7` is the page `runs`, showing one of its items. */
export interface Route {
  page: string;
  id: string | null;
}

function readRoute(): Route {
  const [page = '', query] = location.hash.replace(/^#\/?/, '').split('?');
  return { page: page || 'investigate', id: new URLSearchParams(query).get('id') };
}

export const route = new Store(readRoute());
addEventListener('hashchange', () => route.set(readRoute()));

export function linkTo(page: string, id?: string): string {
  return id === undefined ? `#/${page}` : `#/${page}?${new URLSearchParams({ id })}`;
}
