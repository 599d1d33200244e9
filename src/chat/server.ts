import { ApiFailure, call } from '../dataProvider/http';
import type { ChatServer } from './connection';

export const chatServer: ChatServer = {
  origin: location.origin,
  async fetchToken() {
    try {
      return (await call<{ token?: string }>('chattoken', { background: true })).token;
    } catch (error) {
      if (error instanceof ApiFailure && [401, 403].includes(error.status)) return undefined;
      throw error;
    }
  },
};
