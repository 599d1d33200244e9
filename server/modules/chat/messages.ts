import { eq, sql, type SQL } from 'drizzle-orm';
import type { ChatMessage } from '@contract/chat';
import { t } from '@contract/i18n';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, notFound } from '../../platform/errors';
import { chatMessages, chats, type ChatMessageRow, type ChatRow } from '../../schema/chat';
import { everyoneIn, type Delivery } from './audience';
import { chatResource } from './resource';
import { joinedChats, ownOpenChat } from './views';

function asSent({ actor }: Context, chat: ChatRow, row: ChatMessageRow): ChatMessage {
  const { chatId, userId, edited, key } = row;
  return {
    chatId,
    userId,
    edited,
    key,
    timestamp: row.sentMs / 1000,
    message: row.text,
    self: userId === chat.startedById,
    user: actor.name,
  };
}

/** Stores a message in the one chat that `which` names. A repeat of a key stores and delivers nothing. */
export async function postMessage(
  work: Work,
  which: SQL,
  { message, key }: { message: string; key?: string },
): Promise<Delivery[]> {
  const lastMessageMs = sql`greatest(${chats.lastMessageMs} + 1, ${Date.parse(work.now)})`;
  const [found] = await chatResource.touch(work.db, which, { lastMessageMs });
  if (!found) throw conflict(t('This chat is not open, or nobody has joined it yet.'));
  const values = {
    chatId: found.id,
    customerId: found.customerId,
    sentMs: found.lastMessageMs,
    userId: work.actor.userId,
    text: message,
    key,
  };
  const [row] = await work.db.insert(chatMessages).values(values).onConflictDoNothing().returning();
  return row ? [{ to: await everyoneIn(work, found), event: 'add', args: [asSent(work, found, row)] }] : [];
}

export const ownActiveChat = (context: Context): SQL => allOf(ownOpenChat(context), eq(chats.status, 'active'));
export const joinedChat = (context: Context, chatId: string): SQL => allOf(eq(chats.id, chatId), joinedChats(context));

export async function lockJoinedChat(work: Work, chatId: string): Promise<ChatRow> {
  const [chat] = await work.db.select().from(chats).where(joinedChat(work, chatId)).for('no key update');
  if (!chat) throw notFound('chat');
  return chat;
}

interface MessageKey {
  chatId: string;
  timestamp: number;
}

function ownMessage({ actor }: Context, { chatId, timestamp }: MessageKey): SQL {
  return allOf(
    eq(chatMessages.chatId, chatId),
    eq(chatMessages.sentMs, Math.round(timestamp * 1000)),
    eq(chatMessages.userId, actor.userId),
  );
}

export async function editMessage(work: Work, edit: MessageKey & { message: string }): Promise<Delivery[]> {
  const chat = await lockJoinedChat(work, edit.chatId);
  const [row] = await work.db
    .update(chatMessages)
    .set({ text: edit.message, edited: true })
    .where(ownMessage(work, edit))
    .returning();
  if (!row) throw notFound('message');
  await work.record('chat.message-edited', chat);
  return [{ to: await everyoneIn(work, chat), event: 'change', args: [asSent(work, chat, row)] }];
}

/** The text is gone for good, since a pasted password is the usual reason. */
export async function removeMessage(work: Work, key: MessageKey): Promise<Delivery[]> {
  const chat = await lockJoinedChat(work, key.chatId);
  const [row] = await work.db.delete(chatMessages).where(ownMessage(work, key)).returning();
  if (!row) throw notFound('message');
  await work.record('chat.message-deleted', chat);
  return [{ to: await everyoneIn(work, chat), event: 'delete', args: [row.sentMs / 1000, chat.id] }];
}

export async function announceTyping(context: Context, chatId: string | undefined): Promise<Delivery[]> {
  const { db, actor } = context;
  const which = actor.accountType === 'staff' && chatId ? joinedChat(context, chatId) : ownActiveChat(context);
  const [chat] = await db.select().from(chats).where(which);
  if (!chat) return [];
  const to = (await everyoneIn(context, chat)).filter((id) => id !== actor.userId);
  return [{ to, event: 'typing', args: [actor.name, chat.id] }];
}
