import { randomUUID } from 'node:crypto';
import { readFile, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { sql } from 'drizzle-orm';
import { countOf } from '@contract/words/nouns';
import { examineAntivirus } from '../platform/antivirus';
import type { Config } from '../platform/config';
import type { Database } from '../platform/database/database';
import { formatOf, refuseNewer, shippedMigrations } from '../platform/database/migrate';
import { rowsOf, theRow } from '../platform/database/sql';
import { withFolderIn } from '../platform/disk';
import { loggable, messageOf, StartError } from '../platform/errors';
import { HAS_FAILED, unfinishedJobs } from '../platform/jobs/store';
import { openSmtp } from '../platform/mail/smtp';
import { KEY_FILE, opens } from '../platform/secrets';
import { openStorage } from '../platform/storage/open';
import { withDatabase } from './with-database';

/** Something that works, but that an operator would want to know. */
class Warning extends Error {}

export async function examineDatabase(config: Config, { db, kind }: Database): Promise<string> {
  const { version } = theRow(
    await rowsOf<{ version: string }>(db, sql`select current_setting('server_version') as version`),
  );
  if (parseInt(version) < 15) throw new Error(`PostgreSQL ${version} is too old. Use 15 or later.`);
  const lacking = await rowsOf<{ name: string }>(
    db,
    sql`select unnest(array['unaccent', 'pg_trgm', 'und-x-icu']) as name
        except select name::text from pg_available_extensions except select collname::text from pg_collation`,
  );
  if (lacking.length > 0) throw new Error(`PostgreSQL lacks ${lacking.map(({ name }) => name).join(' and ')}.`);
  const about = `${kind === 'embedded' ? 'Embedded ' : ''}PostgreSQL ${version.split(' ')[0]}`;
  const [format, shipped] = [await formatOf(db), shippedMigrations().length];
  refuseNewer('The database', format, shipped);
  const [firm] = format ? await rowsOf<{ keyCheck: string }>(db, sql`select key_check as "keyCheck" from firm`) : [];
  if (!firm) return `${about}, with no firm yet.`;
  const key = config.encryptionKey ?? (await readFile(join(config.dataDir, KEY_FILE), 'utf8').catch(() => ''));
  if (!opens(key, firm.keyCheck))
    throw new Error(`Its encryption key is missing. Restore ${KEY_FILE}, or set ENCRYPTION_KEY.`);
  const failed = countOf((await unfinishedJobs(db, HAS_FAILED)).length, 'failed job');
  return `${about}, data format ${format}${format < shipped ? ', which the next start upgrades' : ''}, ${failed}. The encryption key fits.`;
}

async function examineStorage(config: Config): Promise<string> {
  const storage = await openStorage(config);
  const name = `doctor-${randomUUID()}`;
  await withFolderIn(join(config.dataDir, 'scratch'), async (folder) => {
    await writeFile(join(folder, name), name);
    await storage.put(name, join(folder, name));
  });
  const readBack = await text((await storage.get(name)).content).finally(() => storage.delete(name));
  if (readBack !== name) throw new Error('A test file came back changed.');
  const { bavail, bsize } = await statfs(config.dataDir);
  const free = `The data folder has ${((bavail * bsize) / 1e9).toFixed(1)} GB free.`;
  if (bavail * bsize < 2e9) throw new Warning(free);
  return `Wrote, read and removed a file in ${config.bucket ? `the bucket ${config.bucket.name}` : config.dataDir}. ${free}`;
}

async function examineMail(config: Config): Promise<string> {
  const { smtpUrl } = config;
  if (!smtpUrl) throw new Warning('SMTP_URL is not set, so mail is written to the outbox and reaches nobody.');
  await (await openSmtp(config, smtpUrl)()).verify();
  return `${new URL(smtpUrl).host} accepts the connection.`;
}

function examineAddress({ hasPublicUrl, publicUrl, trustedProxies }: Config): string {
  if (!hasPublicUrl) throw new Warning('PUBLIC_URL is not set, so links in mail lead to this machine alone.');
  if (!publicUrl.startsWith('https:')) throw new Warning('PUBLIC_URL is not https, so passwords travel in the clear.');
  if (!trustedProxies)
    throw new Warning('TRUSTED_PROXIES is not set, so all visitors share the proxy’s address and its sign-in limit.');
  return `${publicUrl}, behind ${trustedProxies}.`;
}

export async function doctor(config: Config): Promise<void> {
  const { clamavUrl } = config;
  const checks: Record<string, () => Promise<string> | string> = {
    Settings: () => examineAddress(config),
    Database: () => withDatabase(config, ['examine'], (database) => examineDatabase(config, database)),
    Storage: () => examineStorage(config),
    Mail: () => examineMail(config),
    ...(clamavUrl && { Antivirus: () => examineAntivirus(clamavUrl) }),
  };
  let failures = 0;
  for (const [name, check] of Object.entries(checks)) {
    const tell = (verdict: string, finding: string): void =>
      console.log(`${verdict.padEnd(8)}${name.padEnd(11)}${finding}`);
    try {
      tell('ok', await check());
    } catch (error) {
      if (!(error instanceof Warning)) failures += 1;
      tell(error instanceof Warning ? 'warning' : 'FAILED', messageOf(loggable(error)));
    }
  }
  if (failures > 0) throw new StartError(`${countOf(failures, 'check')} failed.`);
}
