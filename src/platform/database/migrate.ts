import pg, { type Pool, type PoolConfig } from 'pg';
import type { DataSource, MigrationInterface } from 'typeorm';
import { importFolder } from '../folder-modules.js';

const MIGRATION_LOCK = 7_415_001;

type Migration = new () => MigrationInterface;

async function allMigrations(): Promise<Migration[]> {
  const modules = await importFolder<Record<string, Migration>>(new URL('./migrations/', import.meta.url));
  return modules.flatMap((module) => Object.values(module));
}

/** TypeORM takes a fifth of a second to load, so only a process that has migrations to run loads it. */
export async function createDataSource(connection: PoolConfig): Promise<DataSource> {
  const { DataSource } = await import('typeorm');
  const migrations = await allMigrations();
  return new DataSource({ type: 'postgres', driver: pg, installExtensions: false, migrations, extra: connection });
}

/** Replicas that start together queue on a lock that ends with the transaction, so it works behind a pooler. */
export async function migrate(pool: Pool, connection: PoolConfig): Promise<void> {
  const applied = await appliedMigrations(pool);
  if ((await allMigrations()).every(({ name }) => applied.includes(name))) return;

  const { MigrationExecutor } = await import('typeorm');
  const dataSource = await (await createDataSource(connection)).initialize();
  try {
    await dataSource.transaction(async (manager) => {
      await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
      await new MigrationExecutor(dataSource, manager.queryRunner).executePendingMigrations();
    });
  } finally {
    await dataSource.destroy();
  }
}

async function appliedMigrations(pool: Pool): Promise<string[]> {
  const { rowCount } = await pool.query("SELECT WHERE to_regclass('migrations') IS NOT NULL");
  if (rowCount === 0) return [];
  return (await pool.query<{ name: string }>('SELECT name FROM migrations')).rows.map(({ name }) => name);
}
