import pg from 'pg';
import { DataSource, type DataSourceOptions, MigrationExecutor, type MigrationInterface } from 'typeorm';
import { importFolder } from '../folder-modules.js';

const MIGRATION_LOCK = 7_415_001;

const parsers = new pg.TypeOverrides();
parsers.setTypeParser(pg.types.builtins.INT8, Number);
// pg would make a date midnight in the machine's time zone.
parsers.setTypeParser(pg.types.builtins.DATE, (text) => text);

export interface Connection {
  /** A URL, or the folder that holds the embedded database's socket. */
  target: { url: string | undefined } | { host: string; username: string; database: string };
  poolSize?: number;
  /** How long a query may wait for a connection. */
  connectTimeoutMS?: number;
}

export async function createDataSource({ target, ...pool }: Connection): Promise<DataSource> {
  const migrations = await importFolder<Record<string, new () => MigrationInterface>>(
    new URL('./migrations/', import.meta.url),
  );
  const options: DataSourceOptions = {
    type: 'postgres',
    driver: pg,
    ...target,
    ...pool,
    applicationName: 'tis',
    installExtensions: false,
    migrations: migrations.flatMap((module) => Object.values(module)),
    extra: { types: parsers, keepAlive: true, idleTimeoutMillis: 60_000 },
  };
  return new DataSource(options);
}

/** Replicas that start together queue on a lock that ends with the transaction, so it works behind a pooler. */
export async function migrate(dataSource: DataSource): Promise<void> {
  await dataSource.transaction(async (manager) => {
    await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    await new MigrationExecutor(dataSource, manager.queryRunner).executePendingMigrations();
  });
}
