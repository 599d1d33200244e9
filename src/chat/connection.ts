import { io, type Socket } from 'socket.io-client';
import { CHAT_PATH, CHAT_RECONNECT, type ClientEvents, type ServerEvents } from '@contract/chat';
import { language, t } from '@contract/i18n';

export type ChatSocket = Socket<ServerEvents, ClientEvents>;

export interface ChatServer {
  origin: string;
  /** Resolves to nothing when chat is not open to the caller, and rejects when the server cannot be reached. */
  fetchToken(): Promise<string | undefined>;
}

export function reconnectDelay(attempt: number, random = Math.random()): number {
  const { delayMs, longestDelayMs, jitter } = CHAT_RECONNECT;
  return Math.min(delayMs * 2 ** Math.min(attempt, 10) * (1 + jitter * (2 * random - 1)), longestDelayMs);
}

/**
 * Opens a socket that comes back until `close` is called. The library's own retry would send the spent token again,
 * so the retrying is done here, with a fresh token each time.
 */
export function openSocket(
  server: ChatServer,
  token: string,
  onRefused: () => void,
): { socket: ChatSocket; close(): void } {
  const socket: ChatSocket = io(server.origin, {
    path: CHAT_PATH,
    query: { token },
    auth: { language: language() },
    // Polling would need every request to reach the same server process.
    transports: ['websocket'],
    timeout: CHAT_RECONNECT.timeoutMs,
    reconnection: false,
    forceNew: true,
  });
  let attempt = 0;
  let isClosed = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function retryLater(): void {
    clearTimeout(timer);
    if (!isClosed)
      timer = setTimeout(() => void server.fetchToken().then(reconnect, retryLater), reconnectDelay(attempt++));
  }

  function reconnect(fresh: string | undefined): void {
    if (isClosed) return;
    if (!fresh) return onRefused();
    socket.io.opts.query = { token: fresh };
    socket.connect();
  }

  socket
    .on('connect', () => (attempt = 0))
    .on('connect_error', retryLater)
    .on('disconnect', retryLater);
  return {
    socket,
    close() {
      isClosed = true;
      clearTimeout(timer);
      socket.disconnect();
    },
  };
}

type Asked = Exclude<keyof ClientEvents, 'typing'>;
type ResultOf<Event extends Asked> = Exclude<
  Parameters<Extract<Parameters<ClientEvents[Event]>[number], (...args: never) => void>>[0],
  false
>;

/** Sends an event and resolves to its answer. A refusal or a lost connection rejects, with a reason to show. */
export function ask<Event extends Asked>(
  socket: ChatSocket | undefined,
  event: Event,
  ...payload: Exclude<Parameters<ClientEvents[Event]>[0], (...args: never) => void>[]
): Promise<ResultOf<Event>> {
  return new Promise((resolve, reject) => {
    const lost = new Error(t('The chat is not connected. Try again in a moment.'));
    if (!socket?.connected) return reject(lost);
    (socket as Socket)
      .timeout(CHAT_RECONNECT.timeoutMs)
      .emit(event, ...payload, (error: unknown, result: ResultOf<Event> | false, problem?: string) => {
        if (error) reject(lost);
        else if (result === false) reject(new Error(problem));
        else resolve(result);
      });
  });
}
