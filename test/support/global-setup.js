import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path).mtimeMs;

/** Worker threads and `tis` run from dist, so it must be as new as the sources. */
function buildIfStale() {
  const builtAt = existsSync('dist/platform') ? changedAt('dist/platform') : 0;
  if (readdirSync('src', { recursive: true }).some((file) => changedAt(join('src', file)) > builtAt)) {
    execFileSync('npm', ['run', 'build', '--silent']);
  }
}

export default function setUp() {
  buildIfStale();
}
