import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export const MEMORY_TARGET_MB = 600;
const MS_PER_TICK = 10;

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
  seconds: number;
  peakMegabytes: number;
}

/** From Linux's /proc; zero once the process has ended. */
function peakMegabytesOf(pid: number | undefined): number {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

export async function run(program: string, args: string[], env?: NodeJS.ProcessEnv): Promise<Finished> {
  const startedAt = performance.now();
  const child = spawn(program, args, { env });
  const seen = { stdout: '', stderr: '', peakMegabytes: 0 };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (seen.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (seen.stderr += text));
  const watch = setInterval(() => (seen.peakMegabytes = peakMegabytesOf(child.pid) || seen.peakMegabytes), 100);
  const [status] = await once(child, 'close').finally(() => clearInterval(watch));
  return { status, ...seen, seconds: (performance.now() - startedAt) / 1000 };
}

/** A Node server that logs to a file, and names its `url` there when it listens. */
export class ServerProcess {
  private constructor(
    private readonly child: ChildProcess,
    readonly url: string,
  ) {}

  static async start(args: string[], env: NodeJS.ProcessEnv, logFile: string): Promise<ServerProcess> {
    const child = spawn(process.execPath, args, { env, stdio: ['ignore', openSync(logFile, 'w'), 'inherit'] });
    process.on('exit', () => child.kill());
    while (child.exitCode === null) {
      const url = /"url":"([^"]+)"/.exec(readFileSync(logFile, 'utf8'))?.[1];
      if (url) return new ServerProcess(child, url);
      await sleep(20);
    }
    throw new Error(`${args.join(' ')} did not start`);
  }

  get cpuMs(): number {
    const [user, system] = readFileSync(`/proc/${this.child.pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
    return (Number(user) + Number(system)) * MS_PER_TICK;
  }

  get peakMegabytes(): number {
    return peakMegabytesOf(this.child.pid);
  }

  async stop(): Promise<void> {
    if (this.child.kill()) await once(this.child, 'exit');
  }
}
