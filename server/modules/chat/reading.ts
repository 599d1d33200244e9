import { eq, isNotNull, lte, sql } from 'drizzle-orm';
import type { ChatHistory } from '@contract/chat';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { chatScope, standsIn } from '../../access/chats';
import type { Context, Work } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import type { Routine } from '../../platform/jobs/job';
import { chatReadings, chats } from '../../schema/chat';
import { chatResource } from './resource';
import { historiesWhere, isJoined, isUnreadBy } from './views';

// Long enough for a page that is open to say that it has shown the answer.
const GRACE_MS = 2 * MINUTE_MS;

/** Without a timestamp, all that has been said so far. */
export async function markRead(work: Work, chatId: string, timestamp = Infinity): Promise<void> {
  const { customerId, lastMessageMs } = await chatScope.load(work, chatId);
  const readMs = Math.min(Math.round(timestamp * 1000), lastMessageMs);
  await work.db
    .insert(chatReadings)
    .values({ chatId, customerId, userId: work.actor.userId, readMs })
    .onConflictDoUpdate({
      target: [chatReadings.chatId, chatReadings.userId],
      set: { readMs: sql`greatest(${chatReadings.readMs}, ${readMs})` },
    });
}

export function endedUnread(context: Context): Promise<ChatHistory[]> {
  const { actor } = context;
  const wasThere = anyOf(eq(chats.startedById, actor.userId), standsIn(actor, isJoined));
  return historiesWhere(
    context,
    allOf(isNotNull(chats.endedAt), wasThere, chatScope.where(actor), isUnreadBy(actor.userId)),
  );
}

export const followUpChats: Routine = {
  name: 'follow-up-chats',
  run: (context) =>
    context.transact(async (work) => {
      const isDue = allOf(eq(chats.isFollowedUp, false), lte(chats.endedAt, addMilliseconds(work.now, -GRACE_MS)));
      const done = { isFollowedUp: true };
      await chatResource.saveAll(work, allOf(isDue, isUnreadBy(chats.startedById)), done, 'answer-unseen');
      await chatResource.touch(work.db, isDue, done);
    }),
};
