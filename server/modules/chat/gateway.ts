import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { FastifyInstance } from 'fastify';
import { Server } from 'socket.io';
import { CHAT_PATH } from '@contract/chat';
import { t } from '@contract/i18n';
import { contextFor, systemContext, type Runtime } from '../../platform/context';
import { loggable } from '../../platform/errors';
import { isOwnOrigin } from '../../platform/http/guard';
import { INTERRUPTED, RECORDED, type Recorded } from '../../platform/signals';
import { actorsBySession, spendChatToken } from './admission';
import { createMeter, deliver, serveSocket, STAFF_ROOM, type ChatServer, type ChatSocket } from './connection';
import { endChatsOfFormerClients } from './conversation';
import { dismissFormerStaff, rejectUnanswered } from './staffing';
import { queueOf } from './views';

const TIMEOUT_CHECK_MS = 2000;
const CLOSE_GRACE_MS = 1000;
const ACCESS_CHECK_MS = 30_000;
// Room for the longest message in any script, and no more.
const LARGEST_PACKET_BYTES = 100_000;
const MAY_CHANGE_ACCESS =
  /^(user|person|session|company|customer|vendor|project)\.(?!signed-in|created|wrong-|invited)/;

/** Runs `task` when called, and once more afterwards if it was called again meanwhile. */
function coalesced(runtime: Runtime, task: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let isDue = false;
  return () => {
    if (isDue) return last;
    isDue = true;
    last = last
      .then(() => {
        isDue = false;
        return task();
      })
      .catch((error: unknown) => runtime.log.error({ err: loggable(error) }, 'Chat upkeep failed'));
    return last;
  };
}

/** Lets sockets on different processes reach each other. Returns what ends that. */
async function shareThroughPostgres(io: ChatServer, { config, log }: Runtime): Promise<() => Promise<void>> {
  const [{ createAdapter }, { default: pg }] = await Promise.all([import('@socket.io/postgres-adapter'), import('pg')]);
  const errorHandler = (error: Error): void => log.error({ err: error }, 'Chat lost touch with the other processes');
  // One connection listens. With only one more to send on, packets keep their order.
  const pool = new pg.Pool({ connectionString: config.databaseUrl, max: 2 });
  pool.on('error', errorHandler).on('connect', (connection) => connection.on('error', errorHandler));
  io.adapter(createAdapter(pool, { errorHandler }));
  return async () => {
    await io.of('/').adapter.close();
    // The adapter never gives back a connection that it was still opening.
    await Promise.race([pool.end(), sleep(CLOSE_GRACE_MS)]);
  };
}

function admitByToken(io: ChatServer, runtime: Runtime): void {
  async function admit(socket: ChatSocket): Promise<boolean> {
    const context = await systemContext(runtime);
    const sessionId = await spendChatToken(context, socket.handshake.query.token);
    const actor = sessionId && (await actorsBySession(context, [sessionId])).get(sessionId);
    if (actor) socket.data = { sessionId, actor };
    return Boolean(actor);
  }
  io.use((socket, next) => {
    admit(socket).then(
      (isAdmitted) => next(isAdmitted ? undefined : new Error(t('The chat token is missing, used or expired.'))),
      () => next(new Error(t('The chat is not available.'))),
    );
  });
}

/** Serves the chat's socket beside the API. */
export async function attachChat(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const io: ChatServer = new Server(app.server, {
    path: CHAT_PATH,
    serveClient: false,
    maxHttpBufferSize: LARGEST_PACKET_BYTES,
    // CORS does not cover WebSocket.
    allowRequest: ({ headers }, decide) => decide(null, isOwnOrigin(runtime.config, headers)),
  });
  const stopSharing = runtime.config.databaseUrl ? await shareThroughPostgres(io, runtime) : undefined;
  const localSockets = (): ChatSocket[] => [...io.of('/').sockets.values()];
  const queuesSent = new WeakMap<ChatSocket, string>();

  const sendQueues = coalesced(runtime, async () => {
    for (const socket of localSockets().filter(({ data }) => data.actor.accountType === 'staff')) {
      const queue = await queueOf(contextFor(runtime, socket.data.actor));
      if (queuesSent.get(socket) !== JSON.stringify(queue)) socket.emit('queue', queue);
      queuesSent.set(socket, JSON.stringify(queue));
    }
  });

  /** Closes the sockets of those who were signed out or whose roles changed. A client that still may comes back. */
  const checkAccess = coalesced(runtime, async () => {
    const context = await systemContext(runtime);
    const sockets = localSockets();
    const actors = await actorsBySession(context, [...new Set(sockets.map(({ data }) => data.sessionId))]);
    for (const socket of sockets) {
      const actor = actors.get(socket.data.sessionId);
      if (actor && isDeepStrictEqual(actor, { ...socket.data.actor, today: actor.today })) socket.data.actor = actor;
      else socket.disconnect(true);
    }
    deliver(io, await endChatsOfFormerClients(context));
    deliver(io, await dismissFormerStaff(context));
    await sendQueues();
  });

  const checkWaiting = coalesced(runtime, async () =>
    deliver(io, await rejectUnanswered(await systemContext(runtime))),
  );

  const meter = createMeter();
  admitByToken(io, runtime);
  io.on('connection', (socket) => {
    const { userId, accountType } = socket.data.actor;
    void socket.join(accountType === 'staff' ? [userId, STAFF_ROOM] : userId);
    serveSocket(runtime, io, socket, meter);
    if (accountType === 'staff') void sendQueues();
  });

  // Closing the transport, unlike a disconnect, is something that every client recovers from by itself.
  const dropConnections = (): void => localSockets().forEach((socket) => socket.conn.close());
  const stops: (() => void)[] = [];
  app.addHook('onListen', () => {
    const timers = [
      setInterval(() => void checkWaiting(), TIMEOUT_CHECK_MS),
      setInterval(() => void checkAccess(), ACCESS_CHECK_MS),
    ];
    stops.push(
      () => timers.forEach(clearInterval),
      runtime.signals.listen(INTERRUPTED, dropConnections),
      runtime.signals.listen<Recorded>(RECORDED, ({ action }) =>
        action.startsWith('chat.') ? sendQueues() : MAY_CHANGE_ACCESS.test(action) && checkAccess(),
      ),
    );
    return Promise.resolve();
  });
  app.addHook('preClose', async () => {
    for (const stop of stops) stop();
    io.engine.close();
    await stopSharing?.();
  });
}
