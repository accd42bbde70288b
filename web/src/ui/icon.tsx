import type { VNode } from 'preact';

const PATHS = {
  search: 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5 12 5 5',
  key: 'M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.3 1.3L20 4m-3 3 3 3m-6 0 2 2',
  chart: 'M4 4v16h16M9 16v-5m4 5V7m4 9v-3',
  tree: 'M4 5h9M7 5v13h5M7 11.5h5m3 0h5M15 18h5',
  people:
    'M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM3 20v-1a5 5 0 0 1 5-5h2a5 5 0 0 1 5 5v1m1-15.5a3.5 3.5 0 0 1 0 6m2.5 4A5 5 0 0 1 21 19v1',
  person: 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM5 21v-1a5 5 0 0 1 5-5h4a5 5 0 0 1 5 5v1',
  database: 'M4 6c0-4 16-4 16 0s-16 4-16 0zm0 0v12c0 4 16 4 16 0V6M4 12c0 4 16 4 16 0',
  shield: 'M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6zm-3 9 2 2 4-4',
  feed: 'M5 19h.01M5 12a7 7 0 0 1 7 7M5 5a14 14 0 0 1 14 14',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01',
  book: 'M5 19V5a2 2 0 0 1 2-2h12v14H7a2 2 0 0 0 0 4h12M9 8h6',
  leave: 'M10 4H5v16h5m5-12 4 4-4 4m4-4H9',
  alert: 'M12 4 2.5 20h19zm0 6v4m0 3h.01',
  plus: 'M12 5v14M5 12h14',
  upload: 'M12 16V4M7 9l5-5 5 5M4 16v4h16v-4',
  theme: 'M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9z',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
