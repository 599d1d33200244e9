import { eq, gt, isNull, ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { ChatHistory, ChatMessage, QueuedChat } from '@contract/chat';
import type { Reference } from '@contract/schemas/common';
import { answerableChatScope, chatScope, standsIn } from '../../access/chats';
import type { Context } from '../../platform/context';
import { allOf, among, anyOf, jsonRows, lookUp, referenceTo, selectable, someRow } from '../../platform/database/sql';
import { chatMessages, chatParticipants, chatReadings, chats } from '../../schema/chat';
import { projects } from '../../schema/projects';
import { companyOfUser, users } from '../../schema/users';

export const ofChat = eq(chatMessages.chatId, chats.id);
export const senderName = lookUp<string>(users.name, users, eq(users.id, chatMessages.userId));
export const isJoined = eq(chatParticipants.state, 'joined');

export function staffWhere(standing: SQL): SQL<Reference[]> {
  const inChat = among(users.id, chatParticipants.userId, allOf(eq(chatParticipants.chatId, chats.id), standing));
  return jsonRows(users, { id: users.id, name: users.name }, inChat, users.name);
}

export const references = {
  project: referenceTo(projects, chats.projectId),
  company: lookUp<Reference>(companyOfUser, users, eq(users.id, chats.startedById)),
  startedBy: referenceTo(users, chats.startedById),
};

const heading = {
  id: chats.id,
  topic: chats.topic,
  projectId: chats.projectId,
  customerId: chats.customerId,
  createdAt: chats.createdAt,
  project: selectable(references.project),
  company: selectable(references.company),
  startedBy: selectable(references.startedBy),
};

const messages = jsonRows<ChatMessage>(
  chatMessages,
  {
    chatId: chatMessages.chatId,
    timestamp: sql`${chatMessages.sentMs} / 1000.0`,
    message: chatMessages.text,
    self: eq(chatMessages.userId, chats.startedById),
    user: senderName,
    userId: chatMessages.userId,
    edited: chatMessages.edited,
    key: chatMessages.key,
  },
  ofChat,
  chatMessages.sentMs,
);

function readMsOf(reader: string | SQLWrapper): SQL<number> {
  const theirs = allOf(eq(chatReadings.chatId, chats.id), eq(chatReadings.userId, reader));
  return sql`coalesce(${lookUp(chatReadings.readMs, chatReadings, theirs)}, 0)`;
}

/** The chats in which someone else has said something that this user has not seen. */
export const isUnreadBy = (reader: string | SQLWrapper): SQL =>
  someRow(chatMessages, allOf(ofChat, ne(chatMessages.userId, reader), gt(chatMessages.sentMs, readMsOf(reader))));

export function historiesWhere({ db, actor }: Context, where: SQL): Promise<ChatHistory[]> {
  const readUpTo = selectable(sql<number>`(${readMsOf(actor.userId)} / 1000.0)::float8`);
  return db
    .select({ ...heading, readUpTo, messages: selectable(messages), partners: selectable(staffWhere(isJoined)) })
    .from(chats)
    .where(where)
    .orderBy(chats.createdAt);
}

export const ownOpenChat = ({ actor }: Context): SQL =>
  allOf(eq(chats.startedById, actor.userId), isNull(chats.endedAt), chatScope.where(actor));

export const joinedChats = ({ actor }: Context): SQL =>
  allOf(answerableChatScope.where(actor), standsIn(actor, isJoined));

/** The chats that wait for the actor: those that nobody has accepted, and those that a colleague has asked them into. */
export function queueOf({ db, actor }: Context): Promise<QueuedChat[]> {
  const isInvited = eq(chatParticipants.state, 'invited');
  const ownInvitation = allOf(
    eq(chatParticipants.chatId, chats.id),
    eq(chatParticipants.userId, actor.userId),
    isInvited,
  );
  const isUnclaimed = allOf(
    eq(chats.status, 'waiting'),
    sql`not ${standsIn(actor, eq(chatParticipants.state, 'declined'))}`,
  );
  return db
    .select({
      ...heading,
      firstMessage: selectable(lookUp<string | null>(chatMessages.text, chatMessages, ofChat, chatMessages.sentMs)),
      invitedBy: selectable(
        lookUp<Reference | null>(referenceTo(users, chatParticipants.invitedById), chatParticipants, ownInvitation),
      ),
    })
    .from(chats)
    .where(allOf(answerableChatScope.where(actor), anyOf(isUnclaimed, standsIn(actor, isInvited))))
    .orderBy(chats.createdAt);
}
