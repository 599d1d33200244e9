import type { Server, Socket } from 'socket.io';
import { CHAT_EVENTS_PER_SECOND, type ClientEvents, type ServerEvents } from '@contract/chat';
import { t } from '@contract/i18n';
import { MESSAGES } from '@contract/messages';
import type { Actor } from '../../platform/actor';
import { contextFor, type Runtime } from '../../platform/context';
import { ApiError, loggable } from '../../platform/errors';
import { asAskedFor } from '../../platform/language';
import type { Delivery } from './audience';
import { CUSTOMER_EVENTS, STAFF_EVENTS } from './events';

export interface Caller {
  sessionId: string;
  actor: Actor;
}
export type ChatServer = Server<ClientEvents, ServerEvents, object, Caller>;
export type ChatSocket = Socket<ClientEvents, ServerEvents, object, Caller>;

export const STAFF_ROOM = 'staff';
const MOST_WAITING_EVENTS = 50;

/** Each user's sockets share a room, named by the user's id. */
export function deliver(io: ChatServer, deliveries: Delivery[] = []): void {
  // With no room, socket.io would send to everyone.
  for (const { to, event, args } of deliveries) if (to.length > 0) io.to(to).emit(event, ...args);
}

export type Meter = (userId: string, event: string) => boolean;

/** Says whether a user may send another event of this kind now. It counts within one process. */
export function createMeter(): Meter {
  const recent = new Map<string, number[]>();
  let sweptAt = 0;
  return (userId, event) => {
    const now = performance.now();
    if (now - sweptAt > 10_000) {
      for (const [key, times] of recent) if (now - (times.at(-1) ?? 0) > 1000) recent.delete(key);
      sweptAt = now;
    }
    const key = `${userId} ${event}`;
    const times = (recent.get(key) ?? []).filter((time) => now - time < 1000);
    if (times.length >= CHAT_EVENTS_PER_SECOND) return false;
    recent.set(key, [...times, now]);
    return true;
  };
}

/** Serves one socket's events, one at a time, so that its messages keep their order. */
export function serveSocket(runtime: Runtime, io: ChatServer, socket: ChatSocket, admits: Meter): void {
  const { userId, accountType } = socket.data.actor;
  const handlers = accountType === 'staff' ? STAFF_EVENTS : CUSTOMER_EVENTS;
  const staffOnline = async (): Promise<Set<string>> =>
    new Set((await io.in(STAFF_ROOM).fetchSockets()).map(({ data }) => data.actor.userId));
  let turn = Promise.resolve();
  let waiting = 0;

  function receive(event: unknown, args: unknown[]): void {
    const answer = typeof args.at(-1) === 'function' ? (args.pop() as (...result: unknown[]) => void) : () => undefined;
    const handler =
      typeof event === 'string' && Object.hasOwn(handlers, event) ? handlers[event as keyof ClientEvents] : undefined;
    if (!handler) return answer(false, t('There is no such event for your role.'));
    if (waiting >= MOST_WAITING_EVENTS || !admits(userId, String(event)))
      return answer(false, t('The limit is {second} a second.', { second: CHAT_EVENTS_PER_SECOND }));

    waiting += 1;
    turn = turn.then(async () => {
      try {
        const result = await handler({
          context: contextFor(runtime, socket.data.actor, socket.handshake.address),
          payload: args[0],
          staffOnline,
        });
        // The answer comes first, so that a chat has begun for its client before anything in it arrives.
        answer(result.answer);
        deliver(io, result.deliveries);
      } catch (error) {
        if (!(error instanceof ApiError)) runtime.log.error({ err: loggable(error), event }, 'A chat event failed');
        answer(false, error instanceof ApiError ? error.message : MESSAGES.unknown);
      }
      waiting -= 1;
    });
  }
  socket.onAny((event: unknown, ...args: unknown[]) =>
    asAskedFor(socket.handshake.auth.language, () => receive(event, args)),
  );
}
