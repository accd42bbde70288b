// Preloaded into `tis`: prints its peak resident memory as it ends.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) process.on('exit', () => writeSync(2, `\nPeak MiB: ${process.resourceUsage().maxRSS / 1024}\n`));
