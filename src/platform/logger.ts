import pino, { type LogFn } from 'pino';
import type { Settings } from './settings.js';

/** The part of pino that the service uses, as a class so that it can be injected. */
export abstract class Logger {
  abstract error: LogFn;
  abstract warn: LogFn;
  abstract info: LogFn;
  abstract debug: LogFn;
}

/** A database error's other fields can quote the rows of a statement, so only these are kept. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, code: (error as { code?: string }).code, stack: error.stack };
}

const ignore = (): void => undefined;

/** JSON lines, written in groups so that a request doesn't pay for a system call. */
export function createLogger(settings: Settings, output: 'stdout' | 'stderr' = 'stderr'): Logger {
  if (settings.logLevel === 'silent') return pino({ level: 'silent' }, { write: () => undefined });
  let pending = '';
  const flush = (): void => {
    if (pending) process[output].write(pending);
    pending = '';
  };
  process.once('exit', flush);
  // A log on a full disk loses lines, but must not end the process.
  for (const stream of [process[output], process.stderr]) stream.off('error', ignore).on('error', ignore);
  const write = (line: string): void => {
    if (!pending) setTimeout(flush, 20).unref();
    pending += line;
  };
  return pino(
    {
      level: settings.logLevel,
      base: undefined,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
    },
    { write },
  );
}
