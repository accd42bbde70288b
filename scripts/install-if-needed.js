import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const cwd = new URL('..', import.meta.url);

// npm writes this file last, so an install that was cut short is done again.
if (!existsSync(new URL('node_modules/.package-lock.json', cwd))) {
  console.log('Installing dependencies...');
  const { status } = spawnSync(
    'npm ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error',
    {
      cwd,
      stdio: 'inherit',
      shell: true,
    },
  );
  process.exit(status ?? 1);
}
