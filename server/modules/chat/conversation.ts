import { eq, isNotNull, isNull, not, type SQL } from 'drizzle-orm';
import { CHAT_NOTICES, type ChatEnding, type ChatStart, type ChatStatus } from '@contract/chat';
import { t } from '@contract/i18n';
import { clientsOf } from '../../access/people';
import { projectScope } from '../../access/projects';
import type { Context, Work } from '../../platform/context';
import { allOf, among, lockName, someRow } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { chatMessages, chatRouting, chats, type ChatRow } from '../../schema/chat';
import { customers, vendors } from '../../schema/companies';
import { users } from '../../schema/users';
import { everyoneIn, type Delivery } from './audience';
import { postMessage } from './messages';
import { chatResource } from './resource';
import { ofChat, ownOpenChat } from './views';

/** The customer's partner, if it takes its customers' sales questions by mail. */
export async function salesMailboxOf(
  { db }: Context,
  customerId: string,
): Promise<{ name: string; email: string } | undefined> {
  const [partner] = await db
    .select({ name: vendors.name, email: chatRouting.salesEmail })
    .from(chatRouting)
    .innerJoin(vendors, eq(vendors.id, chatRouting.vendorId))
    .where(among(vendors.id, customers.vendorId, eq(customers.id, customerId)));
  return partner?.email ? partner : undefined;
}

export async function finishChat(
  work: Work,
  chat: ChatRow,
  status: ChatStatus,
  ending: Omit<ChatEnding, 'chatId'> = {},
): Promise<Delivery[]> {
  await chatResource.save(work, chat, { status, endedAt: work.now }, status);
  // Also whoever has lost the project is told that their chat is over.
  const to = [chat.startedById, ...(await everyoneIn(work, chat))];
  return [{ to, event: 'end', args: [{ ...ending, chatId: chat.id }] }];
}

export async function finishChatsWhere(
  context: Context,
  which: SQL,
  status: ChatStatus,
  ending?: Omit<ChatEnding, 'chatId'>,
): Promise<Delivery[]> {
  if (!(await context.db.$count(chats, which))) return [];
  return context.transact(async (work) => {
    const deliveries: Delivery[] = [];
    for (const chat of await work.db.select().from(chats).where(which).for('no key update', { skipLocked: true })) {
      deliveries.push(...(await finishChat(work, chat, status, ending)));
    }
    return deliveries;
  });
}

export async function startChat(work: Work, { topic, message, projectId, key }: ChatStart): Promise<Delivery[]> {
  const { actor } = work;
  const customerId = actor.accountType === 'customer' ? actor.companyId : null;
  if (projectId) {
    await projectScope.load(work, projectId);
    if (!customerId || !actor.confirmed)
      throw forbidden(t("Only a customer's confirmed users can chat with a project's engineers."));
  }
  await lockName(work.db, `chat:${actor.userId}`);
  const isOwn = eq(chats.startedById, actor.userId);
  if (await work.db.$count(chats, allOf(isOwn, isNull(chats.endedAt)))) throw conflict(CHAT_NOTICES.inProgress);
  const partner = customerId && !projectId ? await salesMailboxOf(work, customerId) : undefined;
  const hasKey = key !== undefined && someRow(chatMessages, allOf(ofChat, eq(chatMessages.key, key)));
  const [earlier] = hasKey ? await work.db.select().from(chats).where(allOf(isOwn, hasKey)) : [];
  // The answer to this very start was lost, and its chat has ended since.
  if (earlier)
    return [{ to: [actor.userId], event: 'end', args: [{ chatId: earlier.id, forwardedTo: partner?.name }] }];

  const chat = await chatResource.insert(
    work,
    { topic, customerId, projectId, startedById: actor.userId, status: 'waiting', waitingSince: work.now },
    'started',
  );
  const said = message?.trim() ? await postMessage(work, eq(chats.id, chat.id), { message, key }) : [];
  return partner ? [...said, ...(await finishChat(work, chat, 'forwarded', { forwardedTo: partner.name }))] : said;
}

export async function endOwnChat(work: Work): Promise<Delivery[]> {
  const [chat] = await work.db.select().from(chats).where(ownOpenChat(work)).for('no key update');
  return chat ? finishChat(work, chat, 'ended', { byCustomer: true }) : [];
}

/** Ends the chats of customers' users about a project that they no longer have. */
export function endChatsOfFormerClients(context: Context): Promise<Delivery[]> {
  const isClient = someRow(users, allOf(eq(users.id, chats.startedById), clientsOf(chats)));
  return finishChatsWhere(context, allOf(isNull(chats.endedAt), isNotNull(chats.projectId), not(isClient)), 'ended', {
    accessLost: true,
  });
}
