import { eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { CHAT_MESSAGE_CHARACTERS, type ClientEvents } from '@contract/chat';
import { ChatText, ChatTimestamp } from '@contract/schemas/chat';
import { Id, Name } from '@contract/schemas/common';
import { storable } from '@contract/text';
import { answerableChatScope } from '../../access/chats';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { parseInput } from '../../platform/validation';
import { chatPreferences } from '../../schema/chat';
import { partnersIn, staffFor, type Delivery } from './audience';
import { endOwnChat, startChat } from './conversation';
import { announceTyping, editMessage, joinedChat, ownActiveChat, postMessage, removeMessage } from './messages';
import { closeChat, declineChat, inviteColleague, joinChat, leaveChat } from './staffing';
import { historiesWhere, joinedChats, ownOpenChat } from './views';

export interface EventCall {
  context: Context;
  payload: unknown;
  /** The ids of the staff who have a socket open, on any process. */
  staffOnline(): Promise<Set<string>>;
}
export type EventHandler = (call: EventCall) => Promise<{ answer: unknown; deliveries?: Delivery[] }>;
type Handlers = Partial<Record<keyof ClientEvents, EventHandler>>;

/** An event that changes something, in one transaction, and is answered with `true`. */
function change<Payload>(
  schema: z.ZodType<Payload>,
  run: (work: Work, payload: Payload) => Promise<Delivery[]>,
): EventHandler {
  return async ({ context, payload }) => {
    const parsed = parseInput(schema, payload);
    return { answer: true, deliveries: await context.transact((work) => run(work, parsed)) };
  };
}

const Key = z.string().max(64).overwrite(storable).optional();
const Start = z.object({
  topic: Name.overwrite(storable),
  message: z
    .string()
    .max(CHAT_MESSAGE_CHARACTERS)
    .overwrite(storable)
    .nullish()
    .transform((text) => text ?? undefined),
  projectId: Id.nullish().transform((id) => id ?? undefined),
  key: Key,
});
const Said = z.preprocess(
  (said) => (typeof said === 'string' ? { message: said } : said),
  z.object({ message: ChatText, key: Key }),
);

const typing: EventHandler = async ({ context, payload }) => ({
  answer: true,
  deliveries: await announceTyping(context, Id.safeParse(payload).data),
});

async function colleagues({ context, payload, staffOnline }: EventCall): ReturnType<EventHandler> {
  const chat = await answerableChatScope.load(context, parseInput(Id, payload));
  const present = (await partnersIn(context, chat)).map(({ id }) => id);
  const others = (await staffFor(context, chat)).filter(({ id }) => !present.includes(id));
  const away = await context.db
    .select()
    .from(chatPreferences)
    .where(
      allOf(
        eq(chatPreferences.away, true),
        inArray(
          chatPreferences.userId,
          others.map(({ id }) => id),
        ),
      ),
    );
  const online = await staffOnline();
  return {
    answer: others.map(({ id, name }) => ({
      id,
      name,
      available: online.has(id) && !away.some(({ userId }) => userId === id),
    })),
  };
}

/** For the users of customers and partners. */
export const CUSTOMER_EVENTS: Handlers = {
  history: async ({ context }) => ({ answer: (await historiesWhere(context, ownOpenChat(context)))[0] ?? null }),
  start: change(Start, startChat),
  message: change(Said, (work, said) => postMessage(work, ownActiveChat(work), said)),
  end: change(z.unknown(), endOwnChat),
  typing,
};

export const STAFF_EVENTS: Handlers = {
  history: () => Promise.resolve({ answer: null }),
  chats: async ({ context }) => ({ answer: await historiesWhere(context, joinedChats(context)) }),
  join: change(Id, joinChat),
  decline: change(Id, declineChat),
  reply: change(z.object({ chatId: Id, message: ChatText, key: Key }), (work, reply) =>
    postMessage(work, joinedChat(work, reply.chatId), reply),
  ),
  edit: change(z.object({ chatId: Id, timestamp: ChatTimestamp, message: ChatText }), editMessage),
  remove: change(z.object({ chatId: Id, timestamp: ChatTimestamp }), removeMessage),
  invite: change(z.object({ chatId: Id, userId: Id, handOver: z.boolean().optional() }), inviteColleague),
  leave: change(Id, leaveChat),
  close: change(Id, closeChat),
  colleagues,
  typing,
};
