import { eq } from 'drizzle-orm';
import type { ServerEvents } from '@contract/chat';
import type { Reference } from '@contract/schemas/common';
import { actorOf, hasAccess } from '../../access/actors';
import { answersChat } from '../../access/chats';
import { loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { allOf, selectable, theRow } from '../../platform/database/sql';
import { chats, type ChatRow } from '../../schema/chat';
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

export const everyoneIn = (chat: ChatRow, partners: Reference[]): string[] => [
  chat.startedById,
  ...partners.map(({ id }) => id),
];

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
