import { isDeepStrictEqual } from 'node:util';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Server } from 'socket.io';
import { BACKGROUND_HEADER } from '@contract/constants';
import { t } from '@contract/i18n';
import { MEGABYTE } from '@contract/limits';
import { WRITERS } from '@contract/records/checks';
import { actsAs } from '@contract/roles';
import { SIGNED_OUT, WRITING_LIMITS, WRITING_PATH } from '@contract/shared-documents';
import { contextFor, type Runtime } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import { isOwnOrigin, type Authenticate } from '../../platform/http/guard';
import { INTERRUPTED, RECORDED, type Recorded } from '../../platform/signals';
import { createSocketHandler } from './connection';
import type { DocumentKinds } from './kind';
import { NEWS } from './news';
import { Rooms, type WritingServer, type WritingSocket } from './rooms';
import { createUpdateLog } from './update-log';

const ACCESS_CHECK_MS = 30_000;
const MAY_CHANGE_ACCESS =
  /^(user|person|session|sign-in-rules|company|customer|project|booking|deletion)\.(?!signed-in|created|wrong-|invited)|^assessment\.(?!updated|text-changed|suggested)/;

function admitByCookie(app: FastifyInstance, io: WritingServer, runtime: Runtime, authenticate: Authenticate): void {
  async function refusalOf(socket: WritingSocket): Promise<string | undefined> {
    const cookies = app.parseCookie(socket.handshake.headers.cookie ?? '');
    const identify: WritingSocket['data']['identify'] = (isActivity) =>
      authenticate(runtime, { cookies, headers: isActivity ? {} : { [BACKGROUND_HEADER]: '1' } } as FastifyRequest);
    const actor = await identify();
    // A tab that holds one person's unsent text must not send it as whoever has signed in since.
    if (!actor || actor.userId !== socket.handshake.auth.userId) return SIGNED_OUT;
    if (!actsAs(actor, ...WRITERS)) return t('Your role does not allow this.');
    socket.data = { actor, identify, seats: new Map() };
    return undefined;
  }
  io.use((socket, next) => {
    refusalOf(socket).then(
      (refusal) => next(refusal ? new Error(refusal) : undefined),
      () => next(new Error(t('The editor is not available.'))),
    );
  });
}

/** Closes the socket of someone who was signed out or whose roles changed, and each document that is no longer theirs. */
async function checkAccess(runtime: Runtime, rooms: Rooms, socket: WritingSocket): Promise<void> {
  const actor = await socket.data.identify();
  if (!actor || !isDeepStrictEqual(actor, { ...socket.data.actor, today: actor.today }))
    return void socket.conn.close();
  socket.data.actor = actor;
  for (const [name, { ref, mayWrite }] of [...socket.data.seats]) {
    const now = await ref.kind.mayWrite(contextFor(runtime, actor), ref.id).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
    });
    if (now === mayWrite) continue;
    rooms.leave(socket, name);
    socket.emit('reopen', name);
  }
}

/** Serves the editor's socket beside the API. */
export function attachWriting(
  app: FastifyInstance,
  runtime: Runtime,
  kinds: DocumentKinds,
  authenticate: Authenticate,
): void {
  const io: WritingServer = new Server(app.server, {
    path: WRITING_PATH,
    serveClient: false,
    maxHttpBufferSize: WRITING_LIMITS.updateBytes + MEGABYTE,
    pingInterval: 10_000,
    // CORS does not cover WebSocket.
    allowRequest: ({ headers }, decide) => decide(null, isOwnOrigin(runtime.config, headers)),
  });
  const rooms = new Rooms(runtime, io, kinds);
  const sockets = (): WritingSocket[] => [...io.of('/').sockets.values()];
  admitByCookie(app, io, runtime, authenticate);
  io.on('connection', createSocketHandler({ runtime, kinds, rooms, append: createUpdateLog(runtime) }));

  let checks: Promise<unknown> = Promise.resolve();
  let isCheckDue = false;
  function checkEveryone(): void {
    if (isCheckDue) return;
    isCheckDue = true;
    const checked = checks.then(async () => {
      isCheckDue = false;
      for (const socket of sockets()) await checkAccess(runtime, rooms, socket);
    });
    checks = checked.catch(() => undefined);
    rooms.background(checked);
  }

  const stops: (() => void)[] = [];
  app.addHook('onListen', () => {
    const timer = setInterval(checkEveryone, ACCESS_CHECK_MS);
    stops.push(
      () => clearInterval(timer),
      // Signals may have been missed. Each browser comes back and asks for its documents again.
      runtime.signals.listen(INTERRUPTED, () => sockets().forEach((socket) => socket.conn.close())),
      runtime.signals.listen(NEWS, rooms.deliver),
      runtime.signals.listen<Recorded>(RECORDED, (recorded) => {
        rooms.follow(recorded);
        if (recorded.gone || MAY_CHANGE_ACCESS.test(recorded.action)) checkEveryone();
      }),
    );
    return Promise.resolve();
  });
  app.addHook('preClose', async () => {
    for (const stop of stops) stop();
    io.engine.close();
    await rooms.close();
  });
}
