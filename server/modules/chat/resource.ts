import { isNotNull, sql } from 'drizzle-orm';
import { chatRecords } from '@contract/records/chat';
import { chatScope } from '../../access/chats';
import { lookUp } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { chatMessages, chatParticipants, chats } from '../../schema/chat';
import { ofChat, references, senderName, staffWhere } from './views';

export const chatResource = defineResource(chatRecords, {
  scope: chatScope,
  bookkeeping: ['lastMessageMs', 'isFollowedUp'],
  keepsHistory: false,
  computed: () => ({
    ...references,
    name: sql<string>`${chats.topic}`,
    partners: staffWhere(isNotNull(chatParticipants.joinedAt)),
    transcript: lookUp<string>(
      sql`coalesce(string_agg(${senderName} || ': ' || ${chatMessages.text}, E'\\n' order by ${chatMessages.sentMs}), '')`,
      chatMessages,
      ofChat,
    ),
  }),
});
