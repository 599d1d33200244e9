import { eq } from 'drizzle-orm';
import { chatCalls } from '@contract/calls/chat';
import { ROLES, TEAM } from '@contract/roles';
import { ChatPreferences } from '@contract/schemas/chat';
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
import { mailForwardedChat, mailMissedChat, mailUnseenAnswer } from './mail';
import { endedUnread, followUpChats, markRead } from './reading';
import { chatResource } from './resource';
import { historiesWhere } from './views';

export { startChat } from './conversation';
export { joinedChat, ownActiveChat, postMessage } from './messages';
export { markRead };
export { closeChat, joinChat } from './staffing';

const ofReaders = { roles: chatResource.declaration.readers, openToUnconfirmed: true };
const preferencesCall = { roles: [...TEAM, 'sales'] } as const;
const routingCall = {
  roles: ['vendor-admin', 'sales'],
  subject: vendorScope,
} as const;

async function preferencesOf({ db, actor }: Context): Promise<ChatPreferences> {
  const [stored] = await db.select().from(chatPreferences).where(eq(chatPreferences.userId, actor.userId));
  return stored ?? { away: false, sound: true, savedReplies: [] };
}

export default {
  routes: [
    ...resourceRoutes(chatResource),
    read(
      chatCalls['GET /chattoken'],
      {
        needsSignIn: true,
        roles: ROLES,
      },
      async ({ context, request }) => ({ token: await issueChatToken(context, request) }),
    ),
    read(
      chatCalls['GET /chats/:id/messages'],
      {
        roles: chatResource.declaration.readers,
        subject: chatScope,
      },
      async ({ context, params }) =>
        theRow(await historiesWhere(context, eq(chats.id, (await chatScope.load(context, params.id)).id))),
    ),
    command(chatCalls['POST /chats/:id/read'], { ...ofReaders, subject: chatScope }, ({ work, params, body }) =>
      markRead(work, params.id, body.timestamp).then(() => ({})),
    ),
    read(chatCalls['GET /unreadchats'], ofReaders, async ({ context }) => ({ chats: await endedUnread(context) })),
    read(chatCalls['GET /chatpreferences'], { ...preferencesCall }, async ({ context }) => ({
      preferences: await preferencesOf(context),
    })),
    command(
      chatCalls['POST /chatpreferences'],
      {
        ...preferencesCall,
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
    read(chatCalls['GET /vendors/:id/chatrouting'], { ...routingCall }, async ({ context, params }) => {
      const vendor = await vendorScope.load(context, params.id);
      const [routing] = await context.db.select().from(chatRouting).where(eq(chatRouting.vendorId, vendor.id));
      return { routing: routing ?? { salesEmail: '' } };
    }),
    command(chatCalls['POST /vendors/:id/chatrouting'], { ...routingCall }, async ({ work, params, body }) => {
      const vendor = await vendorScope.load(work, params.id);
      await work.db
        .insert(chatRouting)
        .values({ ...body, vendorId: vendor.id })
        .onConflictDoUpdate({ target: chatRouting.vendorId, set: body });
      await work.record('vendor.updated', vendor, ['salesEmail']);
      return { routing: body };
    }),
  ],
  jobs: [mailMissedChat, mailForwardedChat, mailUnseenAnswer],
  routines: [removeOldChatTokens, followUpChats],
  attach: attachChat,
} satisfies Module;
