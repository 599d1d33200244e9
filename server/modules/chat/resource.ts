import { isNotNull, sql } from 'drizzle-orm';
import { ROLES } from '@contract/roles';
import { Chat } from '@contract/schemas/chat';
import { chatScope } from '../../access/chats';
import { lookUp } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { chatMessages, chatParticipants, chats } from '../../schema/chat';
import { ofChat, references, senderName, staffWhere } from './views';

export const chatResource = defineResource({
  name: 'chat',
  plural: 'chats',
  scope: chatScope,
  readers: ROLES.filter((role) => role !== 'proofreader'),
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
  views: [Chat],
  search: ['name', 'company', 'transcript'],
  filters: ['status', 'customerId', 'projectId'],
  sort: ['-createdAt', 'name', 'company', 'status'],
});
