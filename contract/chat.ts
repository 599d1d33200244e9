import { MINUTE_MS } from './constants';
import type { Instant } from './dates';
import { localized, t } from './i18n';
import type { Reference } from './schemas/common';

export const CHAT_PATH = '/chat/socket';
export const CHAT_TOKEN_MS = MINUTE_MS;
export const CHAT_GROUPING_SECONDS = 15 * 60;
export const CHAT_MESSAGE_CHARACTERS = 4000;
export const CHAT_EVENTS_PER_SECOND = 10;
export const CHAT_RECONNECT = { delayMs: 1000, longestDelayMs: 5000, jitter: 0.5, timeoutMs: 20_000 } as const;
export const CHAT_TOPICS = localized(
  () => ({ sales: t('Which Services Do I Choose?'), engineer: t('Chat with an Engineer') }) as const,
);

export const CHAT_NOTICES = localized(
  () =>
    ({
      noHistory: t('Could not retrieve chat history.'),
      notStarted: t('Could not start chat session.'),
      inProgress: t('A chat session is already in progress.'),
    }) as const,
);

export const ChatEndReason = { PartnerEnded: 'partner-ended', Rejected: 'rejected' } as const;
export type ChatEndReason = (typeof ChatEndReason)[keyof typeof ChatEndReason];

const OPEN_CHAT_STATUSES = ['waiting', 'active'] as const;
export const CHAT_STATUSES = [...OPEN_CHAT_STATUSES, 'ended', 'rejected', 'forwarded'] as const;
export type ChatStatus = (typeof CHAT_STATUSES)[number];
export const CHAT_STATUS_LABELS: Record<ChatStatus, string> = localized(() => ({
  waiting: t('Waiting'),
  active: t('In progress'),
  ended: t('Ended'),
  rejected: t('Missed'),
  forwarded: t('Mailed to the partner'),
}));

export interface ChatMessage {
  chatId: string;
  /** Seconds since the epoch, with decimals. Unique and rising within a chat, so it is the message's key. */
  timestamp: number;
  message: string;
  /** Whether the customer sent it. */
  self: boolean;
  /** The sender's name. */
  user: string;
  userId: string;
  edited: boolean;
  /** As its sender gave it, who can tell by it that a message has arrived. */
  key?: string | null;
}

export interface ChatStart {
  topic: string;
  message?: string;
  projectId?: string;
  /** That of the first message. */
  key?: string;
}

export interface ChatHeading {
  id: string;
  topic: string;
  projectId: string | null;
  project: Reference | null;
  customerId: string | null;
  company: Reference;
  startedBy: Reference;
  createdAt: Instant;
}

export interface ChatHistory extends ChatHeading {
  messages: ChatMessage[];
  /** The members of staff who have joined. */
  partners: Reference[];
  /** The timestamp of the last message that the reader has seen, or 0. */
  readUpTo: number;
}

export interface QueuedChat extends ChatHeading {
  firstMessage: string | null;
  /** Set when a colleague has asked the reader to join. */
  invitedBy: Reference | null;
}

export interface ChatEnding {
  chatId: string;
  /** Set when the customer ended it. */
  byCustomer?: boolean;
  /** The partner that the question was mailed to. */
  forwardedTo?: string;
  /** Set when whoever started it has lost access to its project. */
  accessLost?: boolean;
}

/** `problem` says why an event was refused. */
type Answer<Value = true> = (result: Value | false, problem?: string) => void;
type InChat<Fields = unknown> = Fields & { chatId: string };

export interface ClientEvents {
  history: (answer: Answer<ChatHistory | null>) => void;
  start: (start: ChatStart, answer?: Answer) => void;
  /** With a `key`, sending the same message again stores it once. */
  message: (text: string | { message: string; key: string }, answer?: Answer) => void;
  end: (answer?: Answer) => void;
  typing: (chatId?: string) => void;

  chats: (answer: Answer<ChatHistory[]>) => void;
  join: (chatId: string, answer?: Answer) => void;
  decline: (chatId: string, answer?: Answer) => void;
  reply: (reply: InChat<{ message: string; key?: string }>, answer?: Answer) => void;
  edit: (edit: InChat<{ timestamp: number; message: string }>, answer?: Answer) => void;
  remove: (removal: InChat<{ timestamp: number }>, answer?: Answer) => void;
  colleagues: (chatId: string, answer: Answer<(Reference & { available: boolean })[]>) => void;
  invite: (invitation: InChat<{ userId: string; handOver?: boolean }>, answer?: Answer) => void;
  leave: (chatId: string, answer?: Answer) => void;
  close: (chatId: string, answer?: Answer) => void;
}

export interface ServerEvents {
  partners: (partners: Reference[], chatId: string) => void;
  add: (message: ChatMessage) => void;
  change: (message: ChatMessage) => void;
  delete: (timestamp: number, chatId: string) => void;
  end: (ending: ChatEnding) => void;
  typing: (name: string, chatId: string) => void;
  queue: (queue: QueuedChat[]) => void;
}
