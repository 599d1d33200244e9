import { eq, isNull, lte, not } from 'drizzle-orm';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { actorOf, hasAccess } from '../../access/actors';
import { answerableChatScope, answersChat, standsIn } from '../../access/chats';
import { loadFirm } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { conflict, notFound } from '../../platform/errors';
import { chatParticipants, chats, type ChatRow } from '../../schema/chat';
import { users } from '../../schema/users';
import { everyoneIn, partnersIn, staffFor, type Delivery } from './audience';
import { finishChat, finishChatsWhere } from './conversation';
import { lockJoinedChat } from './messages';
import { chatResource } from './resource';
import { isJoined } from './views';

type Participant = typeof chatParticipants.$inferSelect;

function participantsOf({ db }: Context, chat: ChatRow): Promise<Participant[]> {
  return db.select().from(chatParticipants).where(eq(chatParticipants.chatId, chat.id));
}

async function place(
  { db }: Work,
  chat: ChatRow,
  userId: string,
  standing: Pick<Participant, 'state'> & Partial<Participant>,
): Promise<void> {
  await db
    .insert(chatParticipants)
    .values({ ...standing, userId, chatId: chat.id, customerId: chat.customerId })
    .onConflictDoUpdate({ target: [chatParticipants.chatId, chatParticipants.userId], set: standing });
}

/** Tells everyone who is in the chat now, and those who just left. A chat that nobody is left in waits again. */
async function restaff(work: Work, chat: ChatRow, action: string, leavers: string[]): Promise<Delivery[]> {
  for (const userId of leavers) await place(work, chat, userId, { state: 'left' });
  const partners = await partnersIn(work, chat);
  await chatResource.save(
    work,
    chat,
    partners.length > 0 ? { status: 'active' } : { status: 'waiting', waitingSince: work.now },
    action,
  );
  return [{ to: [...(await everyoneIn(work, chat)), ...leavers], event: 'partners', args: [partners, chat.id] }];
}

export async function joinChat(work: Work, chatId: string): Promise<Delivery[]> {
  const chat = await answerableChatScope.lock(work, chatId);
  const participants = await participantsOf(work, chat);
  const own = participants.find(({ userId }) => userId === work.actor.userId);
  if (own?.state === 'joined') return [];
  if (chat.status === 'active' && own?.state !== 'invited')
    throw conflict(t('A colleague has already accepted this chat.'));
  await place(work, chat, work.actor.userId, { state: 'joined', joinedAt: work.now, isHandOver: false });
  const replaced = participants.filter(
    ({ userId, state }) => own?.isHandOver && userId === own.invitedById && state === 'joined',
  );
  return restaff(
    work,
    chat,
    'joined',
    replaced.map(({ userId }) => userId),
  );
}

/** Takes the chat out of the actor's queue. When the last person who could answer declines, it is rejected. */
export async function declineChat(work: Work, chatId: string): Promise<Delivery[]> {
  const chat = await answerableChatScope.lock(work, chatId);
  if ((await partnersIn(work, chat)).some(({ id }) => id === work.actor.userId))
    throw conflict(t('You have joined this chat. Leave it or end it.'));
  await place(work, chat, work.actor.userId, { state: 'declined', isHandOver: false });
  await work.record('chat.declined', chat);
  const declined = (await participantsOf(work, chat))
    .filter(({ state }) => state === 'declined')
    .map(({ userId }) => userId);
  const nobodyIsLeft =
    chat.status === 'waiting' && (await staffFor(work, chat)).every(({ id }) => declined.includes(id));
  return nobodyIsLeft ? finishChat(work, chat, 'rejected') : [];
}

/** In a hand-over the inviter stays until the colleague joins, so that the customer is never left alone. */
export async function inviteColleague(
  work: Work,
  { chatId, userId, handOver = false }: { chatId: string; userId: string; handOver?: boolean },
): Promise<Delivery[]> {
  const chat = await lockJoinedChat(work, chatId);
  if (!(await staffFor(work, chat)).some(({ id }) => id === userId)) throw notFound('colleague');
  if ((await partnersIn(work, chat)).some(({ id }) => id === userId))
    throw conflict(t('This colleague is in the chat already.'));
  await place(work, chat, userId, { state: 'invited', invitedById: work.actor.userId, isHandOver: handOver });
  await work.record('chat.colleague-invited', chat);
  return [];
}

export async function leaveChat(work: Work, chatId: string): Promise<Delivery[]> {
  return restaff(work, await lockJoinedChat(work, chatId), 'left', [work.actor.userId]);
}

/** Ends a chat that the actor has joined, or rejects one that is waiting. */
export async function closeChat(work: Work, chatId: string): Promise<Delivery[]> {
  const chat = await answerableChatScope.lock(work, chatId);
  return chat.status === 'waiting'
    ? finishChat(work, chat, 'rejected')
    : finishChat(work, await lockJoinedChat(work, chatId), 'ended');
}

export async function rejectUnanswered(context: Context): Promise<Delivery[]> {
  const { chatWaitMinutes } = (await loadFirm(context.db)).settings;
  const overdue = allOf(
    eq(chats.status, 'waiting'),
    lte(chats.waitingSince, addMilliseconds(context.now, -chatWaitMinutes * MINUTE_MS)),
  );
  return finishChatsWhere(context, overdue, 'rejected');
}

/** Takes staff out of the chats that they may no longer answer, such as after leaving a project's team. */
export async function dismissFormerStaff(context: Context): Promise<Delivery[]> {
  const { db, actor } = context;
  const firm = await loadFirm(db);
  const inOpenChat = allOf(isJoined, among(chatParticipants.chatId, chats.id, isNull(chats.endedAt)));
  const deliveries: Delivery[] = [];
  for (const user of await db
    .select()
    .from(users)
    .where(among(users.id, chatParticipants.userId, inOpenChat))) {
    const staff = actorOf(user, firm.id, actor.today);
    const lost = allOf(
      isNull(chats.endedAt),
      standsIn(staff, isJoined),
      hasAccess(user, actor.today) && not(answersChat(staff)),
    );
    if (!(await db.$count(chats, lost))) continue;
    await context.transact(async (work) => {
      for (const chat of await work.db.select().from(chats).where(lost).for('no key update'))
        deliveries.push(...(await restaff(work, chat, 'left', [user.id])));
    });
  }
  return deliveries;
}
