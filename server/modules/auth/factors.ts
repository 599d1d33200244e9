import { eq, gte, isNull, lt, type SQL } from 'drizzle-orm';
import { DAY_MS, LOCKDOWN_DAYS } from '@contract/constants';
import { addMilliseconds, type Instant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { hashToken } from '../../platform/secrets';
import { factors, spentProofs, type FactorRow } from '../../schema/users';

const MOST_FACTORS = 20;

export type NewFactor = Omit<typeof factors.$inferInsert, 'personId' | 'createdAt'>;

export const isInUse = isNull(factors.removedAt);
const ofPerson = (personId: string): SQL => allOf(eq(factors.personId, personId), isInUse);

export const factorsOf = ({ db }: Context, personId: string): Promise<FactorRow[]> =>
  db.select().from(factors).where(ofPerson(personId)).orderBy(factors.createdAt, factors.id);

export const hasFactor = async (context: Context, personId: string): Promise<boolean> =>
  (await factorsOf(context, personId)).length > 0;

export async function addFactor(work: Work, personId: string, factor: NewFactor): Promise<void> {
  if ((await factorsOf(work, personId)).length >= MOST_FACTORS)
    throw conflict(t('You can have {factors} apps and passkeys. Remove one first.', { factors: MOST_FACTORS }));
  const added = await work.db
    .insert(factors)
    .values({ ...factor, personId, createdAt: work.now })
    .onConflictDoNothing()
    .returning();
  if (added.length === 0) throw conflict(t('This passkey is known here already.'));
}

export async function retireFactors({ db, now }: Work, personId: string, which: SQL): Promise<number> {
  return (
    await db
      .update(factors)
      .set({ removedAt: now })
      .where(allOf(ofPerson(personId), which))
      .returning()
  ).length;
}

/** For good: no lockdown brings them back. */
export async function eraseFactors({ db }: Work, personId: string): Promise<void> {
  await db.delete(factors).where(eq(factors.personId, personId));
}

/** Takes away what was added from a sign-in since then, and brings back what was removed. */
export async function rollFactorsBack({ db }: Work, personId: string, since: Instant): Promise<void> {
  const theirs = eq(factors.personId, personId);
  await db.delete(factors).where(allOf(theirs, eq(factors.wasAdded, true), gte(factors.createdAt, since)));
  await db
    .update(factors)
    .set({ removedAt: null })
    .where(allOf(theirs, gte(factors.removedAt, since)));
}

/** Says whether this is its first use. */
export async function spendProof({ db, now }: Work, proof: string): Promise<boolean> {
  const spent = db
    .insert(spentProofs)
    .values({ hash: hashToken(proof), createdAt: now })
    .onConflictDoNothing();
  return (await spent.returning()).length > 0;
}

export const eraseOldFactors: Routine = {
  name: 'erase-old-factors',
  async run({ db, now }) {
    await db.delete(factors).where(lt(factors.removedAt, addMilliseconds(now, -(LOCKDOWN_DAYS + 2) * DAY_MS)));
    await db.delete(spentProofs).where(lt(spentProofs.createdAt, addMilliseconds(now, -DAY_MS)));
  },
};
