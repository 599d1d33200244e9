import { eq, gt, inArray, lt } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { CHAT_TOKEN_MS } from '@contract/chat';
import { SESSION_IDLE_MS, SESSION_LIFETIME_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { actorOf, hasAccess } from '../../access/actors';
import { loadFirm } from '../../access/firm';
import type { Actor } from '../../platform/actor';
import type { Context } from '../../platform/context';
import { allOf, inBatches } from '../../platform/database/sql';
import { forbidden } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { hashToken, randomToken } from '../../platform/secrets';
import { chatTokens } from '../../schema/chat';
import { sessions, users } from '../../schema/users';

/** The token belongs to the caller's sign-in, so that its socket closes when that ends. */
export async function issueChatToken({ db, actor, now }: Context, { cookies }: FastifyRequest): Promise<string> {
  const presented = Object.values(cookies).map((value = '') => hashToken(value));
  const [session] = await db
    .select({ id: sessions.id })
    .from(sessions)
    .where(allOf(eq(sessions.userId, actor.userId), inArray(sessions.tokenHash, presented)));
  if (!session) throw forbidden(t('Chat needs a sign-in.'));
  const token = randomToken();
  await db
    .insert(chatTokens)
    .values({ tokenHash: hashToken(token), sessionId: session.id, expiresAt: addMilliseconds(now, CHAT_TOKEN_MS) });
  return token;
}

/** Returns the id of the token's sign-in, once. */
export async function spendChatToken({ db, now }: Context, token: unknown): Promise<string | undefined> {
  if (typeof token !== 'string') return undefined;
  const [spent] = await db
    .delete(chatTokens)
    .where(eq(chatTokens.tokenHash, hashToken(token)))
    .returning();
  return spent && spent.expiresAt > now ? spent.sessionId : undefined;
}

/** Of these sign-ins, those that still hold, each with its actor as they are now. */
export async function actorsBySession({ db, now, actor }: Context, sessionIds: string[]): Promise<Map<string, Actor>> {
  const actors = new Map<string, Actor>();
  const firm = await loadFirm(db);
  const isAlive = allOf(
    gt(sessions.createdAt, addMilliseconds(now, -SESSION_LIFETIME_MS)),
    gt(sessions.lastActiveAt, addMilliseconds(now, -SESSION_IDLE_MS)),
  );
  await inBatches(sessionIds, async (batch) => {
    const rows = await db
      .select({ id: sessions.id, user: users })
      .from(sessions)
      .innerJoin(users, eq(users.id, sessions.userId))
      .where(allOf(inArray(sessions.id, batch), isAlive));
    for (const { id, user } of rows)
      if (hasAccess(user, actor.today)) actors.set(id, actorOf(user, firm.id, actor.today));
  });
  return actors;
}

export const removeOldChatTokens: Routine = {
  name: 'remove-old-chat-tokens',
  async run({ db, now }) {
    await db.delete(chatTokens).where(lt(chatTokens.expiresAt, now));
  },
};
