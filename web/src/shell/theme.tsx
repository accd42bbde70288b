import type { VNode } from 'preact';
import { Store, useStore } from '../store.js';
import { Icon } from '../ui/icon.js';

const THEME_KEY = 'tis.theme';
const THEMES = ['system', 'light', 'dark'];

const theme = new Store('system');
theme.subscribe((name) => (document.documentElement.dataset.theme = name));
theme.set(localStorage.getItem(THEME_KEY) ?? 'system');
theme.subscribe((name) => localStorage.setItem(THEME_KEY, name));

export function ThemeSwitch(): VNode {
  const current = useStore(theme);
  const next = THEMES[(THEMES.indexOf(current) + 1) % THEMES.length] as string;
  return (
    <button type="button" onClick={() => theme.set(next)}>
      <Icon name="theme" />
      Theme: {current}
    </button>
  );
}
