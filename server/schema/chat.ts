import { sql } from 'drizzle-orm';
import {
  bigint,
  bigserial,
  boolean,
  customType,
  index,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  unique,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import { CHAT_STATUSES } from '@contract/chat';
import type { ChatPreferences } from '@contract/schemas/chat';
import { instant, recordColumns } from '../platform/database/columns';
import { customers, vendors } from './companies';
import { projects } from './projects';
import { sessions, users } from './users';

const CASCADE = { onDelete: 'cascade' } as const;
/** Null in a chat that a partner's user started. */
const ownerId = () => uuid().references(() => customers.id, CASCADE);
const member = () =>
  uuid()
    .notNull()
    .references(() => users.id, CASCADE);

export const chats = pgTable(
  'chats',
  {
    ...recordColumns(),
    customerId: ownerId(),
    /** Null in a sales chat. */
    projectId: uuid().references(() => projects.id, CASCADE),
    startedById: member(),
    topic: text().notNull(),
    status: text({ enum: CHAT_STATUSES }).notNull(),
    waitingSince: instant().notNull(),
    endedAt: instant(),
    /** The newest message's time in milliseconds. Raising it locks the row, so times rise across processes. */
    lastMessageMs: bigint({ mode: 'number' }).notNull().default(0),
    /** Whether the portal has looked, after the end, for an answer that the customer did not see. */
    isFollowedUp: boolean().notNull().default(false),
  },
  (table) => [
    uniqueIndex('chats_one_open_per_user')
      .on(table.startedById)
      .where(sql`${table.endedAt} is null`),
    index().on(table.status),
    index().on(table.customerId),
  ],
);

const partOfChat = () => ({
  chatId: uuid()
    .notNull()
    .references(() => chats.id, CASCADE),
  customerId: ownerId(),
});

/** Where one member of staff stands towards one chat. */
export const chatParticipants = pgTable(
  'chat_participants',
  {
    ...partOfChat(),
    userId: member(),
    state: text({ enum: ['invited', 'joined', 'left', 'declined'] }).notNull(),
    /** Stays set after leaving: those who took part keep the transcript. */
    joinedAt: instant(),
    invitedById: uuid().references(() => users.id, { onDelete: 'set null' }),
    /** Whether the inviter leaves when this person joins. */
    isHandOver: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.chatId, table.userId] }), index().on(table.userId)],
);

export const chatMessages = pgTable(
  'chat_messages',
  {
    ...partOfChat(),
    sentMs: bigint({ mode: 'number' }).notNull(),
    userId: member(),
    text: text().notNull(),
    edited: boolean().notNull().default(false),
    /** Chosen by the sender, so that a message sent again after a lost answer is stored once. */
    key: text(),
  },
  (table) => [
    primaryKey({ columns: [table.chatId, table.sentMs] }),
    unique('chat_messages_once').on(table.chatId, table.userId, table.key),
  ],
);

/** How far one person has read in one chat. */
export const chatReadings = pgTable(
  'chat_readings',
  { ...partOfChat(), userId: member(), readMs: bigint({ mode: 'number' }).notNull() },
  (table) => [primaryKey({ columns: [table.chatId, table.userId] })],
);

export const chatTokens = pgTable('chat_tokens', {
  tokenHash: text().primaryKey(),
  sessionId: uuid()
    .notNull()
    .references(() => sessions.id, CASCADE),
  expiresAt: instant().notNull(),
});

export const chatPreferences = pgTable('chat_preferences', {
  userId: member().primaryKey(),
  away: boolean().notNull().default(false),
  sound: boolean().notNull().default(true),
  savedReplies: jsonb().$type<ChatPreferences['savedReplies']>().notNull().default([]),
});

export const chatRouting = pgTable('chat_routing', {
  vendorId: uuid()
    .primaryKey()
    .references(() => vendors.id, CASCADE),
  salesEmail: text().notNull(),
});

/** socket.io's PostgreSQL adapter passes packets that are too large for NOTIFY through here, and deletes them. */
export const socketIoAttachments = pgTable('socket_io_attachments', {
  id: bigserial({ mode: 'number' }).primaryKey(),
  createdAt: timestamp({ withTimezone: true }).defaultNow(),
  payload: customType<{ data: Buffer }>({ dataType: () => 'bytea' })(),
});

export type ChatRow = typeof chats.$inferSelect;
export type ChatMessageRow = typeof chatMessages.$inferSelect;
