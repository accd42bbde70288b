import type { INestApplicationContext, Type } from '@nestjs/common';
import { Clock } from './clock.js';
import { Database } from './database/database.js';
import { createLogger } from './logger.js';
import { type Platform, PlatformModule } from './platform.module.js';
import { readSettings, type Settings } from './settings.js';

export async function openPlatform(settings: Settings, logs?: 'stdout' | 'stderr'): Promise<Platform> {
  const database = await Database.open(settings);
  return { settings, database, clock: new Clock(settings.pinnedNow), logger: createLogger(settings, logs) };
}

/** Runs a command on the database that the environment names. */
export async function withPlatform<Result>(
  work: (platform: Platform) => Promise<Result>,
  logs?: 'stdout' | 'stderr',
): Promise<Result> {
  const platform = await openPlatform(readSettings(), logs);
  try {
    return await work(platform);
  } finally {
    await platform.database.close();
  }
}

/** Runs a command that needs the services of some Nest modules, but no server. */
export function withModules<Result>(
  modules: Type[],
  work: (context: INestApplicationContext) => Promise<Result>,
): Promise<Result> {
  return withPlatform(async (platform) => {
    const { NestFactory } = await import('@nestjs/core');
    const root = { module: class Command {}, imports: [PlatformModule.forRoot(platform), ...modules] };
    const context = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
    try {
      return await work(context);
    } finally {
      await context.close();
    }
  });
}
