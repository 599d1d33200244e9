import { eq, type SQL } from 'drizzle-orm';
import type { ServerEvents } from '@contract/chat';
import type { Reference } from '@contract/schemas/common';
import { actorOf, hasAccess } from '../../access/actors';
import { answersChat } from '../../access/chats';
import { loadFirm } from '../../access/firm';
import { clientsOf, teamOf } from '../../access/people';
import type { Context } from '../../platform/context';
import { allOf, among, selectable, theRow } from '../../platform/database/sql';
import { chatParticipants, chats, type ChatRow } from '../../schema/chat';
import { users, type UserRow } from '../../schema/users';
import { isJoined, staffWhere } from './views';

/** An event for some users' sockets. A command returns these, and they are sent once it has committed. */
export type Delivery = {
  [Event in keyof ServerEvents]: { to: string[]; event: Event; args: Parameters<ServerEvents[Event]> };
}[keyof ServerEvents];

export async function partnersIn({ db }: Context, chat: ChatRow): Promise<Reference[]> {
  return theRow(
    await db
      .select({ partners: selectable(staffWhere(isJoined)) })
      .from(chats)
      .where(eq(chats.id, chat.id)),
  ).partners;
}

/** Whoever started the chat and the staff who have joined it, as far as they still have its project. */
export async function everyoneIn({ db, actor }: Context, chat: ChatRow): Promise<string[]> {
  const hasJoined = among(users.id, chatParticipants.userId, allOf(eq(chatParticipants.chatId, chat.id), isJoined));
  const { projectId, customerId } = chat;
  const place = projectId && customerId ? { projectId, customerId } : undefined;
  const usersWhere = (where: SQL) => db.select({ id: users.id }).from(users).where(where);
  const present = await usersWhere(allOf(eq(users.id, chat.startedById), place && clientsOf(place))).unionAll(
    usersWhere(allOf(hasJoined, place && teamOf(place, actor.today))),
  );
  return present.map(({ id }) => id);
}

/** The members of staff whose queue this chat reaches. */
export async function staffFor({ db, actor }: Context, chat: ChatRow): Promise<UserRow[]> {
  const firm = await loadFirm(db);
  const staff = await db
    .select()
    .from(users)
    .where(allOf(eq(users.accountType, 'staff'), eq(users.status, 'active')))
    .orderBy(users.name);
  const answering: UserRow[] = [];
  for (const user of staff.filter((each) => hasAccess(each, actor.today))) {
    if (await db.$count(chats, allOf(eq(chats.id, chat.id), answersChat(actorOf(user, firm.id, actor.today)))))
      answering.push(user);
  }
  return answering;
}
