import { atom } from 'jotai';
import type { ChatEndReason, ChatHeading, ChatMessage, ChatStart, QueuedChat } from '@contract/chat';
import type { Reference } from '@contract/schemas/common';
import type { MessageLog } from './messages';

/** The chat of a customer's or a partner's user. */
export interface ChatState extends MessageLog {
  connected: boolean;
  available: boolean;
  session: boolean;
  open: boolean;
  unread: number;
  partners: Reference[];
  endReason: ChatEndReason | null;
  topic: string;
  /** The partner that the last question was mailed to. */
  forwardedTo: string | null;
  /** The messages of a chat that the other side has just ended, so that its last answer can still be read. */
  lastWords: ChatMessage[];
}

export const NO_CHAT: ChatState = {
  connected: false,
  available: false,
  session: false,
  open: false,
  unread: 0,
  partners: [],
  messages: {},
  messageList: [],
  endReason: null,
  topic: '',
  forwardedTo: null,
  lastWords: [],
};

export const chatAtom = atom(NO_CHAT);
/** What an entry point asks for. The panel takes the first message and starts the chat. */
export const chatRequestAtom = atom<ChatStart | null>(null);

export type JoinedChat = ChatHeading & MessageLog & { partners: Reference[]; readUpTo: number; hasEnded: boolean };

/** The console of a member of staff. */
export interface ConsoleState {
  connected: boolean;
  queue: QueuedChat[];
  chats: JoinedChat[];
  /** The chat on screen, whose messages make no sound. */
  watching: string | null;
}

export const consoleAtom = atom<ConsoleState>({ connected: false, queue: [], chats: [], watching: null });

/** By chat: who was last seen typing, and when. */
export const typingAtom = atom<Record<string, { name: string; at: number } | undefined>>({});
