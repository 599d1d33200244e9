import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '../../platform/database/database';
import { dumpedValues, dumpTables, loadTables } from '../../platform/database/dump';
import { applyNextMigration, formatOf, refuseNewer, shippedMigrations } from '../../platform/database/migrate';
import { rowsOf } from '../../platform/database/sql';
import { StartError } from '../../platform/errors';
import { openBoss, replaceJobs, unfinishedJobs, type StoredJob } from '../../platform/jobs/store';
import type { StoredBranding } from '../../schema/firm';

const MANIFEST = 'manifest.json';
const JOBS = 'jobs.json';

const Manifest = z.object({
  format: z.int().min(1),
  createdAt: z.iso.datetime(),
  keyCheck: z.string(),
  isDemo: z.boolean(),
});
export type Manifest = z.infer<typeof Manifest>;

/** Writes the database into a folder as it stands at one moment, with the jobs that are still to run. */
export async function writeSnapshot(database: Database, folder: string): Promise<string> {
  await mkdir(join(folder, 'database'), { mode: 0o700 });
  await database.transaction(async (tx) => {
    await tx.execute(sql`set transaction isolation level repeatable read, read only`);
    const format = await formatOf(tx);
    // In plain SQL, since the database may be of an older format than the schema in this code.
    const [firm] = format
      ? await rowsOf<Manifest>(tx, sql`select key_check as "keyCheck", is_demo as "isDemo" from firm`)
      : [];
    if (!firm) throw new StartError('The database holds no firm, so there is nothing to back up.');
    await writeFile(join(folder, MANIFEST), JSON.stringify({ ...firm, format, createdAt: new Date().toISOString() }));
    await writeFile(join(folder, JOBS), JSON.stringify(await unfinishedJobs(tx)));
    await dumpTables(tx, join(folder, 'database'));
  });
  return folder;
}

export async function readManifest(folder: string): Promise<Manifest> {
  const manifest = Manifest.parse(JSON.parse(await readFile(join(folder, MANIFEST), 'utf8')));
  refuseNewer('This backup', manifest.format, shippedMigrations().length);
  return manifest;
}

/** How many of the stored files that a snapshot's rows name are not among these. */
export async function countMissingFiles(folder: string, present: string[]): Promise<number> {
  const named = new Set<string>();
  const dump = join(folder, 'database');
  for await (const key of dumpedValues(dump, /(storage|picture)_key$/)) named.add(key);
  for await (const branding of dumpedValues(dump, /^branding$/)) {
    const { logoKey } = JSON.parse(branding) as StoredBranding;
    if (logoKey) named.add(logoKey);
  }
  for (const key of present) named.delete(key);
  return named.size;
}

/** Replaces all that the database holds, in one transaction, and brings it up to this version's format. */
export async function loadSnapshot(database: Database, folder: string): Promise<void> {
  const { format } = await readManifest(folder);
  const jobs = JSON.parse(await readFile(join(folder, JOBS), 'utf8')) as StoredJob[];
  const migrations = shippedMigrations();
  const boss = await openBoss(database, () => undefined);
  try {
    await database.transaction(async (tx) => {
      await tx.execute(sql`drop schema if exists public, derived, drizzle cascade`);
      await tx.execute(sql`create schema public`);
      while (await applyNextMigration(tx, migrations.slice(0, format)));
      await loadTables(tx, join(folder, 'database'));
      while (await applyNextMigration(tx, migrations));
      await replaceJobs(boss, tx, jobs);
    });
  } finally {
    await boss.stop({ graceful: false });
  }
  await database.db.execute(sql`analyze`);
}
