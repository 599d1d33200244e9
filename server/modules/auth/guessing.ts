import { desc, eq, gt, lt, type SQL } from 'drizzle-orm';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { countOf } from '@contract/text';
import type { Context, Work } from '../../platform/context';
import { allOf, lockName, theRow } from '../../platform/database/sql';
import { tooFast } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { hashToken } from '../../platform/secrets';
import { signInFailures } from '../../schema/users';

const WINDOW_MS = 15 * MINUTE_MS;
const FAILURES_PER_ACCOUNT = 10;
const FAILURES_PER_ADDRESS = 100;

async function requireBelow({ db, now }: Work, limit: number, whose: SQL): Promise<void> {
  const [oldestThatCounts] = await db
    .select({ createdAt: signInFailures.createdAt })
    .from(signInFailures)
    .where(allOf(whose, gt(signInFailures.createdAt, addMilliseconds(now, -WINDOW_MS))))
    .orderBy(desc(signInFailures.createdAt))
    .offset(limit - 1)
    .limit(1);
  if (!oldestThatCounts) return;
  const wait = Date.parse(oldestThatCounts.createdAt) + WINDOW_MS - Date.parse(now);
  throw tooFast(`Too many failed attempts. Try again in ${countOf(Math.ceil(wait / MINUTE_MS), 'minute')}.`, wait);
}

/** Counts a guess as failed before it is checked, so that guesses sent all at once cannot pass the limit. */
export function beginAttempt(context: Context, email: string): Promise<string> {
  // People type their password into the address field, so what was typed is not kept.
  const account = hashToken(email);
  const ip = context.ip ?? '';
  return context.transact(async (work) => {
    await lockName(work.db, 'sign-in-attempts');
    await requireBelow(work, FAILURES_PER_ACCOUNT, eq(signInFailures.account, account));
    await requireBelow(work, FAILURES_PER_ADDRESS, eq(signInFailures.ip, ip));
    return theRow(await work.db.insert(signInFailures).values({ account, ip, createdAt: work.now }).returning()).id;
  });
}

export async function forgiveAttempt({ db }: Work, attemptId: string): Promise<void> {
  await db.delete(signInFailures).where(eq(signInFailures.id, attemptId));
}

export const removeOldFailures: Routine = {
  name: 'remove-old-sign-in-failures',
  async run({ db, now }) {
    await db.delete(signInFailures).where(lt(signInFailures.createdAt, addMilliseconds(now, -WINDOW_MS)));
  },
};
