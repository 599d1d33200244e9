import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { ROLES, TEAM } from '@contract/roles';
import { ChatPreferences, ChatRouting, StoredChatMessage } from '@contract/schemas/chat';
import { chatScope } from '../../access/chats';
import { vendorScope } from '../../access/companies';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { command, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { chatPreferences, chatRouting, chats } from '../../schema/chat';
import { issueChatToken, removeOldChatTokens } from './admission';
import { attachChat } from './gateway';
import { mailForwardedChat, mailMissedChat } from './mail';
import { chatResource } from './resource';
import { historiesWhere } from './views';

export { startChat } from './conversation';
export { joinedChat, ownActiveChat, postMessage } from './messages';
export { closeChat, joinChat } from './staffing';

const preferencesCall = { roles: [...TEAM, 'sales'], reply: { preferences: ChatPreferences } } as const;
const routingCall = {
  roles: ['vendor-admin', 'sales'],
  subject: vendorScope,
  reply: { routing: ChatRouting },
} as const;

async function preferencesOf({ db, actor }: Context): Promise<ChatPreferences> {
  const [stored] = await db.select().from(chatPreferences).where(eq(chatPreferences.userId, actor.userId));
  return stored ?? { away: false, sound: true, savedReplies: [] };
}

export const chatModule: Module = {
  routes: [
    ...resourceRoutes(chatResource),
    read(
      '/chattoken',
      {
        summary: 'A token for the chat socket, good once and for a minute',
        needsSignIn: true,
        roles: ROLES,
        reply: { token: z.string() },
      },
      async ({ context, request }) => ({ token: await issueChatToken(context, request) }),
    ),
    read(
      '/chats/:id/messages',
      {
        summary: "A chat's messages",
        roles: chatResource.declaration.readers,
        subject: chatScope,
        reply: { messages: z.array(StoredChatMessage) },
      },
      async ({ context, params }) =>
        theRow(await historiesWhere(context, eq(chats.id, (await chatScope.load(context, params.id)).id))),
    ),
    read(
      '/chatpreferences',
      { ...preferencesCall, summary: "The caller's settings in the chat console" },
      async ({ context }) => ({ preferences: await preferencesOf(context) }),
    ),
    command(
      '/chatpreferences',
      {
        ...preferencesCall,
        summary: "Change the caller's settings in the chat console",
        body: ChatPreferences.partial(),
      },
      async ({ work, body }) => {
        const { userId } = work.actor;
        await work.db
          .insert(chatPreferences)
          .values({ ...body, userId })
          .onConflictDoUpdate({ target: chatPreferences.userId, set: { ...body, userId } });
        return { preferences: await preferencesOf(work) };
      },
    ),
    read(
      '/vendors/:id/chatrouting',
      { ...routingCall, summary: "Where a partner's customers' sales questions go" },
      async ({ context, params }) => {
        const vendor = await vendorScope.load(context, params.id);
        const [routing] = await context.db.select().from(chatRouting).where(eq(chatRouting.vendorId, vendor.id));
        return { routing: routing ?? { salesEmail: '' } };
      },
    ),
    command(
      '/vendors/:id/chatrouting',
      { ...routingCall, summary: "Have a partner's customers' sales questions mailed to it", body: ChatRouting },
      async ({ work, params, body }) => {
        const vendor = await vendorScope.load(work, params.id);
        await work.db
          .insert(chatRouting)
          .values({ ...body, vendorId: vendor.id })
          .onConflictDoUpdate({ target: chatRouting.vendorId, set: body });
        await work.record('vendor.updated', vendor, ['salesEmail']);
        return { routing: body };
      },
    ),
  ],
  jobs: [mailMissedChat, mailForwardedChat],
  routines: [removeOldChatTokens],
  attach: attachChat,
};
