import type { ChatHistory } from '@contract/chat';
import { dataProvider } from '../dataProvider';
import { ApiFailure } from '../dataProvider/failure';
import type { ChatServer } from './connection';

/** The chats that ended before this user had seen all of them. */
export const fetchUnreadChats = (): Promise<ChatHistory[]> =>
  dataProvider.call('GET /unreadchats', { background: true }).then(
    ({ chats }) => chats,
    () => [],
  );

export const chatServer: ChatServer = {
  origin: location.origin,
  async fetchToken() {
    try {
      return (await dataProvider.call('GET /chattoken', { background: true })).token;
    } catch (error) {
      if (error instanceof ApiFailure && [401, 403].includes(error.status)) return undefined;
      throw error;
    }
  },
};
