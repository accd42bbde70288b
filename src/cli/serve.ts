import { setFlagsFromString } from 'node:v8';
import { createServer, Readiness, withPlatform } from '../platform/index.js';
import { bootstrapOperator, welcomeIfFirstRun } from './first-run.js';
import type { Application } from './program.js';

/** The handlers stay, because npm passes on a signal that the terminal has already sent. */
function stopSignal(): Promise<string> {
  return new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
}

export async function serve(application: Application): Promise<void> {
  // On a large machine V8 lets garbage grow to three times the live heap, which is mostly long-lived knowledge.
  setFlagsFromString('--heap-growing-percent=20');
  // One burst can make V8 take a request's objects for long-lived. They then keep every later request until a full collection.
  setFlagsFromString('--no-allocation-site-pretenuring');
  await withPlatform(async (platform) => {
    const server = await createServer(await application.loadAppModule(), platform);
    const stopping = stopSignal();
    try {
      await bootstrapOperator(server.app, platform);
      let welcomed = false;
      server.app.get(Readiness).register('the first run', () => welcomed);
      // Listening comes first: were the port taken, credentials that are shown once would be shown for nothing.
      const url = await server.listen();
      await welcomeIfFirstRun(server.app, platform, url);
      welcomed = true;
      platform.logger.info({ url, database: platform.database.embedded ? 'embedded' : 'postgres' }, 'listening');
      platform.logger.info({ signal: await stopping }, 'draining');
    } finally {
      await server.stop();
    }
  }, 'stdout');
  process.exit();
}
