import { sql } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { Context, Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { ApiError, StartError } from '../../platform/errors';
import { KEY_FILE } from '../../platform/secrets';
import { firm } from '../../schema/firm';

type FirmValues = typeof firm.$inferInsert;

export async function createFirm(work: Work, values: Pick<FirmValues, 'name' | 'isDemo'>): Promise<void> {
  const keyCheck = work.runtime.secrets.encrypt('sallyport');
  const row = theRow(
    await work.db
      .insert(firm)
      .values({ ...values, keyCheck, createdAt: work.now })
      .returning(),
  );
  await work.record('firm.created', row);
}

export async function describeFirm(
  work: Work,
  changes: Partial<Omit<FirmValues, 'id' | 'isDemo' | 'keyCheck'>>,
): Promise<void> {
  const row = theRow(
    await work.db
      .update(firm)
      .set({ ...changes, version: sql`version + 1` })
      .returning(),
  );
  await work.record('firm.updated', row, Object.keys(changes));
}

/** Works out changes from the locked row, so that two admins who change different settings both keep theirs. */
export async function changeFirm(
  work: Work,
  version: number | undefined,
  changesTo: (row: typeof firm.$inferSelect) => Parameters<typeof describeFirm>[1],
): Promise<void> {
  const row = theRow(await work.db.select().from(firm).for('no key update'));
  if (version !== undefined && version !== row.version) {
    throw new ApiError(
      409,
      'stale-version',
      t('Someone changed these settings while you had them open. Check them, and save again.'),
    );
  }
  await describeFirm(work, changesTo(row));
}

/** Says whether the database holds a firm, and refuses one that this process must not or cannot serve. */
export async function requireOwnData({ db, runtime: { config, secrets } }: Context): Promise<boolean> {
  const [row] = await db.select().from(firm);
  if (!row) return false;
  const place = config.databaseUrl
    ? t('The database at DATABASE_URL')
    : t('The data folder {dataDir}', { dataDir: config.dataDir });
  if (row.isDemo && !config.demo)
    throw new StartError(`${place} holds the demo's sample firm, so serve will not use it.`);
  if (!row.isDemo && config.demo) throw new StartError(`${place} holds a real firm, so the demo will not use it.`);
  try {
    secrets.decrypt(row.keyCheck);
  } catch {
    throw new StartError(
      `${place} was written with another encryption key. Restore ${KEY_FILE}, or set ENCRYPTION_KEY.`,
    );
  }
  return true;
}
