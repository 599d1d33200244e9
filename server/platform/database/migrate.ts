import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { StartError } from '../errors';
import { packagePath } from '../paths';
import type { Database, Db } from './database';
import { hasTable, lockName, rowsOf, theRow } from './sql';

/** Each migration's statements, oldest first. The number that a database has had is its data format. */
export function shippedMigrations(): string[][] {
  return readMigrationFiles({ migrationsFolder: packagePath('server/schema/migrations') }).map((each) => each.sql);
}

export async function formatOf(db: Db): Promise<number> {
  if (!(await hasTable(db, 'drizzle', '__drizzle_migrations'))) return 0;
  return theRow(await rowsOf<{ count: number }>(db, sql`select count(*)::int from drizzle.__drizzle_migrations`)).count;
}

export function refuseNewer(what: string, format: number, known: number): void {
  if (format <= known) return;
  throw new StartError(
    `${what} comes from a newer Sallyport: its data format is ${format}, and this version reads up to ${known}. Install the newer version.`,
  );
}

/** Applies the first of these migrations that the database lacks, and says whether there was one. */
export async function applyNextMigration(tx: Db, migrations: string[][]): Promise<boolean> {
  // Of several processes that start together, one applies it and the others then find it done.
  await lockName(tx, 'migrations');
  const format = await formatOf(tx);
  refuseNewer('The database', format, migrations.length);
  const statements = migrations[format];
  if (!statements) return false;
  await tx.execute(sql`create schema if not exists drizzle`);
  await tx.execute(
    sql`create table if not exists drizzle.__drizzle_migrations (id serial primary key, hash text, created_at bigint)`,
  );
  for (const statement of statements) await tx.execute(sql.raw(statement));
  await tx.execute(sql`insert into drizzle.__drizzle_migrations (hash, created_at) values ('', ${Date.now()})`);
  return true;
}

/** Only forward, and each migration in a transaction of its own. */
export async function migrate(database: Database, migrations = shippedMigrations()): Promise<void> {
  while (await database.transaction((tx) => applyNextMigration(tx, migrations)));
}
