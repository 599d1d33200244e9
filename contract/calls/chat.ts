import { z } from 'zod';
import { defineCalls } from '../call';
import { ChatPreferences, ChatRouting, ChatTimestamp, StoredChatHistory, StoredChatMessage } from '../schemas/chat';

export const chatCalls = defineCalls({
  'GET /chattoken': {
    summary: 'A token for the chat socket, good once and for a minute',
    reply: { token: z.string() },
  },
  'GET /chats/:id/messages': { summary: "A chat's messages", reply: { messages: z.array(StoredChatMessage) } },
  'POST /chats/:id/read': {
    summary: "Note that the caller has seen a chat's messages up to this one",
    body: z.object({ timestamp: ChatTimestamp }),
    reply: {},
  },
  'GET /unreadchats': {
    summary: 'The chats that ended before the caller had seen all that was said to them',
    reply: { chats: z.array(StoredChatHistory) },
  },
  'GET /chatpreferences': {
    summary: "The caller's settings in the chat console",
    reply: { preferences: ChatPreferences },
  },
  'POST /chatpreferences': {
    summary: "Change the caller's settings in the chat console",
    body: ChatPreferences.partial(),
    reply: { preferences: ChatPreferences },
  },
  'GET /vendors/:id/chatrouting': {
    summary: "Where a partner's customers' sales questions go",
    reply: { routing: ChatRouting },
  },
  'POST /vendors/:id/chatrouting': {
    summary: "Have a partner's customers' sales questions mailed to it",
    body: ChatRouting,
    reply: { routing: ChatRouting },
  },
});

declare module '../api' {
  interface Declared {
    chatCalls: typeof chatCalls;
  }
}
