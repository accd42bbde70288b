import type { PGlite } from '@electric-sql/pglite';

/** The status with which the engine unwinds from an ordinary SQL error. */
const SQL_ERROR = 100;
const DISK_FAULT = /^(ENOSPC|EDQUOT|EFBIG|EIO|EROFS)$/;

/** The parts of the engine's Emscripten module that are watched. */
export interface EngineModule {
  FS: { quit(): void };
  NODEFS: { tryFSOperation(operation: () => unknown): unknown };
  stackRestore(pointer: number): void;
  _PostgresMainLoopOnce(): void;
  _PostgresSendReadyForQueryIfNecessary(): void;
}

/** The engine has stopped for good, as PostgreSQL does when it can't write its log. A new one recovers from that log. */
export class EngineCrash extends Error {}

/** PGlite swallows a crash and then spins for ever, and says nothing of why it failed to start. This makes both an error. */
export class CrashWatch {
  private module: EngineModule | undefined;
  private cause: string | undefined;

  /** An Emscripten `preRun` hook. */
  readonly attach = (module: EngineModule): void => {
    this.module = module;
    const { NODEFS } = module;
    const attempt = NODEFS.tryFSOperation.bind(NODEFS);
    NODEFS.tryFSOperation = (operation) => attempt(() => this.noteDiskFault(operation));
  };

  readonly onStderr = (line: string): boolean => {
    const reason = /(?:PANIC|FATAL): +(.*)/.exec(line)?.[1];
    if (reason) this.cause = reason;
    return false;
  };

  /** From now on, the statement that crashes the engine throws. */
  guard(engine: PGlite): void {
    const module = engine.Module as unknown as EngineModule;
    const runOnce = module._PostgresMainLoopOnce.bind(module);
    module._PostgresMainLoopOnce = () => {
      try {
        runOnce();
      } catch (error) {
        if ((error as { status?: number }).status === SQL_ERROR) throw error;
        const crash = this.abandon(error);
        // PGlite calls these two as it handles the exception.
        module.stackRestore = module._PostgresSendReadyForQueryIfNecessary = () => {
          throw crash;
        };
        throw error;
      }
    };
  }

  /** Closes the engine's files, and gives the error that names the cause. */
  abandon(error: unknown): EngineCrash {
    this.module?.FS.quit();
    return new EngineCrash(`The embedded database has stopped: ${this.cause ?? (error as Error).message}`);
  }

  private noteDiskFault(operation: () => unknown): unknown {
    try {
      return operation();
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      if (DISK_FAULT.test(code)) this.cause = message;
      throw error;
    }
  }
}
