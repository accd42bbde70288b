// Preloaded into `tis`: prints its peak resident memory as it ends.
import { readFileSync, writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

/** On Linux, `maxRSS` starts at the size of the parent that forked it. */
const peakKiB = () =>
  process.platform === 'linux'
    ? /VmHWM:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;

if (isMainThread) process.on('exit', () => writeSync(2, `\nPeak MiB: ${peakKiB() / 1024}\n`));
