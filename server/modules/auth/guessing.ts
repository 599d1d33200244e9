import { desc, eq, gt, inArray, lt, type SQL } from 'drizzle-orm';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Context, Work } from '../../platform/context';
import { allOf, lockName, theRow } from '../../platform/database/sql';
import { tooFast } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { hashToken } from '../../platform/secrets';
import { signInFailures } from '../../schema/users';

const WINDOW_MS = 15 * MINUTE_MS;
const FAILURES_PER_ADDRESS = 100;

/** Each account has one count of each kind, so that a stranger who uses up one leaves its owner the others. */
const LIMITS_PER_ACCOUNT = { stranger: 10, 'known-device': 10, 'signed-in': 10, mail: 5 } as const;
type Count = keyof typeof LIMITS_PER_ACCOUNT;

// People type their password into the address field, so what was typed is not kept.
const keyOf = (count: Count, account: string): string => hashToken(`${count}:${account}`);

async function requireBelow({ db, now }: Work, limit: number, whose: SQL, what: string): Promise<void> {
  const [oldestThatCounts] = await db
    .select({ createdAt: signInFailures.createdAt })
    .from(signInFailures)
    .where(allOf(whose, gt(signInFailures.createdAt, addMilliseconds(now, -WINDOW_MS))))
    .orderBy(desc(signInFailures.createdAt))
    .offset(limit - 1)
    .limit(1);
  if (!oldestThatCounts) return;
  const wait = Date.parse(oldestThatCounts.createdAt) + WINDOW_MS - Date.parse(now);
  throw tooFast(
    t('Too many {what}. Try again in {wait, plural, one {# minute} other {# minutes}}.', {
      what,
      wait: Math.ceil(wait / MINUTE_MS),
    }),
    wait,
  );
}

/** Counts a guess as failed before it is checked, so that guesses sent all at once cannot pass the limit. */
export function beginAttempt(context: Context, count: Count, email: string): Promise<string> {
  const account = keyOf(count, email);
  const ip = context.ip ?? '';
  const what = count === 'mail' ? t('links were asked for') : t('failed attempts');
  return context.transact(async (work) => {
    await lockName(work.db, 'sign-in-attempts');
    await requireBelow(work, LIMITS_PER_ACCOUNT[count], eq(signInFailures.account, account), what);
    await requireBelow(work, FAILURES_PER_ADDRESS, eq(signInFailures.ip, ip), t('failed attempts'));
    return theRow(await work.db.insert(signInFailures).values({ account, ip, createdAt: work.now }).returning()).id;
  });
}

/** Limits the mail that a visitor can have sent to one address. */
export async function limitMail(context: Context, email: string): Promise<void> {
  await beginAttempt(context, 'mail', email);
}

export async function forgiveAttempt({ db }: Work, attemptId: string): Promise<void> {
  await db.delete(signInFailures).where(eq(signInFailures.id, attemptId));
}

export async function forgiveAccount({ db }: Work, email: string): Promise<void> {
  const keys = Object.keys(LIMITS_PER_ACCOUNT).map((count) => keyOf(count as Count, email));
  await db.delete(signInFailures).where(inArray(signInFailures.account, keys));
}

export const removeOldFailures: Routine = {
  name: 'remove-old-sign-in-failures',
  async run({ db, now }) {
    await db.delete(signInFailures).where(lt(signInFailures.createdAt, addMilliseconds(now, -WINDOW_MS)));
  },
};
