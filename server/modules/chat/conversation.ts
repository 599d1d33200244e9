import { eq } from 'drizzle-orm';
import { CHAT_NOTICES, type ChatEnding, type ChatStart, type ChatStatus } from '@contract/chat';
import { projectScope } from '../../access/projects';
import type { Context, Work } from '../../platform/context';
import { among, lockName } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { chatRouting, chats, type ChatRow } from '../../schema/chat';
import { customers, vendors } from '../../schema/companies';
import { everyoneIn, partnersIn, type Delivery } from './audience';
import { postMessage } from './messages';
import { chatResource } from './resource';
import { ownOpenChat } from './views';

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
  return [{ to: everyoneIn(chat, await partnersIn(work, chat)), event: 'end', args: [{ ...ending, chatId: chat.id }] }];
}

export async function startChat(work: Work, { topic, message, projectId }: ChatStart): Promise<Delivery[]> {
  const { actor } = work;
  const customerId = actor.accountType === 'customer' ? actor.companyId : null;
  if (projectId) {
    await projectScope.load(work, projectId);
    if (!customerId || !actor.confirmed)
      throw forbidden("Only a customer's confirmed users can chat with a project's engineers.");
  }
  await lockName(work.db, `chat:${actor.userId}`);
  if (await work.db.$count(chats, ownOpenChat(work))) throw conflict(CHAT_NOTICES.inProgress);

  const chat = await chatResource.insert(
    work,
    { topic, customerId, projectId, startedById: actor.userId, status: 'waiting', waitingSince: work.now },
    'started',
  );
  const said = message?.trim() ? await postMessage(work, eq(chats.id, chat.id), { message }) : [];
  const partner = customerId && !projectId ? await salesMailboxOf(work, customerId) : undefined;
  return partner ? [...said, ...(await finishChat(work, chat, 'forwarded', { forwardedTo: partner.name }))] : said;
}

export async function endOwnChat(work: Work): Promise<Delivery[]> {
  const [chat] = await work.db.select().from(chats).where(ownOpenChat(work)).for('no key update');
  return chat ? finishChat(work, chat, 'ended', { byCustomer: true }) : [];
}
