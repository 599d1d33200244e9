import { desc, eq, gt, type SQL } from 'drizzle-orm';
import { DAY_MS, MINUTE_MS } from '@contract/constants';
import { addMilliseconds, dateIn } from '@contract/dates';
import { t } from '@contract/i18n';
import type { ApiToken, NewApiToken } from '@contract/schemas/api-tokens';
import { actorOf, hasAccess } from '../../access/actors';
import type { Actor } from '../../platform/actor';
import type { Context, Runtime, Work } from '../../platform/context';
import { ALL_ROWS, allOf, among, theRow } from '../../platform/database/sql';
import { conflict, notFound, unauthorized } from '../../platform/errors';
import { hashToken, randomToken } from '../../platform/secrets';
import { firm } from '../../schema/firm';
import { apiTokens } from '../../schema/sign-on';
import { users } from '../../schema/users';

/** Lets a secret scanner know one when it sees it. */
export const TOKEN_PREFIX = 'sallyport_';
const MOST_TOKENS = 50;

/** The owner is read afresh on every call, so a token never has more rights than they have now. */
export async function actorOfToken({ database: { db }, clock }: Runtime, token: string): Promise<Actor> {
  const now = clock.now();
  const [found] = await db
    .select({ token: apiTokens, user: users, firm: { id: firm.id, timeZone: firm.timeZone } })
    .from(apiTokens)
    .innerJoin(users, eq(users.id, apiTokens.userId))
    .innerJoin(firm, ALL_ROWS)
    .where(eq(apiTokens.tokenHash, hashToken(token)));
  if (!found) throw unauthorized(t('This API token is not known. It may have been revoked.'));
  const { id, access, expiresAt, usedAt } = found.token;
  const today = dateIn(found.firm.timeZone, now);
  if (expiresAt <= now) throw unauthorized(t('This API token has expired. Make a new one under Your account.'));
  if (!hasAccess(found.user, today)) throw unauthorized(t('The owner of this API token no longer has access.'));
  if (!usedAt || now >= addMilliseconds(usedAt, MINUTE_MS))
    await db.update(apiTokens).set({ usedAt: now }).where(eq(apiTokens.id, id));
  return { ...actorOf(found.user, found.firm.id, today), tokenAccess: access };
}

export function listTokens({ db, actor }: Context): Promise<ApiToken[]> {
  return db
    .select()
    .from(apiTokens)
    .where(eq(apiTokens.userId, actor.userId))
    .orderBy(desc(apiTokens.createdAt), apiTokens.id);
}

export async function issueToken(
  work: Work,
  { name, access, days }: NewApiToken,
): Promise<{ apiToken: ApiToken; token: string }> {
  const { db, actor, now } = work;
  if (
    (await db.$count(apiTokens, allOf(eq(apiTokens.userId, actor.userId), gt(apiTokens.expiresAt, now)))) >= MOST_TOKENS
  )
    throw conflict(t('You can have {tokens} tokens. Revoke one first.', { tokens: MOST_TOKENS }));
  const token = TOKEN_PREFIX + randomToken();
  const stored = {
    tokenHash: hashToken(token),
    ending: token.slice(-4),
    expiresAt: addMilliseconds(now, days * DAY_MS),
  };
  const apiToken = theRow(
    await db
      .insert(apiTokens)
      .values({ ...stored, name, access, userId: actor.userId, createdAt: now })
      .returning(),
  );
  await work.record('person.token-created', { id: actor.personId });
  return { apiToken, token };
}

async function revoke(work: Work, which: SQL): Promise<number> {
  const revoked = await work.db.delete(apiTokens).where(which).returning();
  for (const { userId } of revoked) await work.record('user.token-revoked', { id: userId });
  return revoked.length;
}

export async function revokeOwnToken(work: Work, id: string): Promise<void> {
  if (!(await revoke(work, allOf(eq(apiTokens.id, id), eq(apiTokens.userId, work.actor.userId)))))
    throw notFound('token');
}

export async function revokeTokensOfUser(work: Work, userId: string): Promise<void> {
  await revoke(work, eq(apiTokens.userId, userId));
}

/** In every company. */
export async function revokeTokensOf(work: Work, personId: string): Promise<void> {
  await revoke(work, among(apiTokens.userId, users.id, eq(users.personId, personId)));
}
