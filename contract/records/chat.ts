import { defineRecords } from '../resource/records';
import { ROLES } from '../roles';
import { Chat } from '../schemas/chat';

export const chatRecords = defineRecords('chats', {
  readers: ROLES.filter((role) => role !== 'proofreader'),
  views: [Chat],
  search: ['name', 'company', 'transcript'],
  filters: ['status', 'customerId', 'projectId'],
  sort: ['-createdAt', 'name', 'company', 'status'],
});

declare module '../api' {
  interface Declared {
    chatRecords: typeof chatRecords.calls;
  }
}
