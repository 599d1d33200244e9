import { z } from 'zod';
import { CHAT_MESSAGE_CHARACTERS, CHAT_STATUSES } from '../chat';
import { t } from '../i18n';
import { storable } from '../text';
import { EmailOrEmpty, Id, Instant, Name, Reference, StoredRecord } from './common';

export const ChatText = z
  .string()
  .max(CHAT_MESSAGE_CHARACTERS)
  .refine((text) => text.trim() !== '', { error: () => t('Write a message.') })
  .overwrite(storable);

export const Chat = StoredRecord.extend({
  name: z.string(),
  status: z.enum(CHAT_STATUSES),
  customerId: Id.nullable(),
  projectId: Id.nullable(),
  project: Reference.nullable(),
  company: Reference,
  startedBy: Reference,
  partners: z.array(Reference),
  endedAt: Instant.nullable(),
  /** What was said, one message on each line, for search and export. */
  transcript: z.string(),
});
export type Chat = z.infer<typeof Chat>;

export const StoredChatMessage = z.object({
  chatId: Id,
  timestamp: z.number(),
  message: z.string(),
  self: z.boolean(),
  user: z.string(),
  userId: Id,
  edited: z.boolean(),
});

export const ChatTimestamp = z.number().min(0).max(1e11);

export const StoredChatHistory = StoredRecord.pick({ id: true, createdAt: true }).extend({
  ...Chat.pick({ customerId: true, projectId: true, project: true, company: true, startedBy: true, partners: true })
    .shape,
  topic: z.string(),
  messages: z.array(StoredChatMessage),
  readUpTo: z.number(),
});

export const ChatPreferences = z.object({
  away: z.boolean(),
  sound: z.boolean(),
  savedReplies: z.array(z.object({ name: Name, text: ChatText })).max(100),
});
export type ChatPreferences = z.infer<typeof ChatPreferences>;

/** Where a partner has its customers' sales questions mailed. Empty leaves them to the firm's sales. */
export const ChatRouting = z.object({ salesEmail: EmailOrEmpty });
export type ChatRouting = z.infer<typeof ChatRouting>;
