import { modifyAwarenessUpdate } from 'y-protocols/awareness';
import { decodeUpdate } from 'yjs';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { MEGABYTE } from '@contract/limits';
import { WRITING_LIMITS as LIMITS, type Answer, type DocumentName, type Writer } from '@contract/shared-documents';
import type { Actor } from '../../platform/actor';
import { contextFor, type Runtime } from '../../platform/context';
import { ApiError, badRequest, forbidden, loggable, tooLarge } from '../../platform/errors';
import { asAskedFor } from '../../platform/language';
import { documentNamed, type DocumentKinds } from './kind';
import { toBase64 } from './news';
import type { Rooms, Seat, WritingSocket } from './rooms';
import type { createUpdateLog } from './update-log';

const RETRY_MS = 2000;
// Each carries white text.
const COLORS = ['#B42318', '#175CD3', '#067647', '#93370D', '#6941C6', '#C11574', '#0E7090', '#475467'];

const writerOf = ({ userId: id, name }: Actor): Writer => ({
  id,
  name,
  color: COLORS[parseInt(id.slice(0, 6), 16) % COLORS.length] as string,
});

/** Adds to what one sender has used in this period, and says how long they must wait if that is too much. */
function createMeter(limit: number, periodMs: number): (sender: string, amount: number) => number {
  let period = 0;
  const used = new Map<string, number>();
  return (sender, amount) => {
    const now = performance.now();
    if (Math.floor(now / periodMs) !== period) used.clear();
    period = Math.floor(now / periodMs);
    used.set(sender, (used.get(sender) ?? 0) + amount);
    return (used.get(sender) ?? 0) > limit ? Math.ceil(periodMs - (now % periodMs)) : 0;
  };
}

function readable(update: unknown): Uint8Array {
  if (!(update instanceof Uint8Array)) throw badRequest(t('This is not an update.'));
  if (update.length > LIMITS.updateBytes)
    throw tooLarge(t('One change can be {updateBytes} MB at most.', { updateBytes: LIMITS.updateBytes / MEGABYTE }));
  try {
    decodeUpdate(update);
    return update;
  } catch {
    throw badRequest(t('This update is damaged.'));
  }
}

interface Services {
  runtime: Runtime;
  kinds: DocumentKinds;
  rooms: Rooms;
  append: ReturnType<typeof createUpdateLog>;
}

export function createSocketHandler({ runtime, kinds, rooms, append }: Services): (socket: WritingSocket) => void {
  const [messages, bytes] = [
    createMeter(LIMITS.messagesPerSecond, 1000),
    createMeter(LIMITS.bytesPerMinute, MINUTE_MS),
  ];

  return (socket) => {
    const { seats, actor } = socket.data;
    const { userId } = actor;

    /** A task that gives no reply is to be asked again. */
    function answer<Reply extends object>(
      ack: (answer: Answer<Reply>) => void,
      task: () => Promise<Reply | undefined>,
      size = 0,
    ): void {
      if (typeof ack !== 'function') return;
      const retryInMs = messages(socket.id, 1) || (size && bytes(userId, size));
      if (retryInMs) return ack({ ok: false, retryInMs });
      const answered = asAskedFor(socket.handshake.auth.language, task).then(
        (reply) => ack(reply ? { ...reply, ok: true } : { ok: false, retryInMs: RETRY_MS }),
        (error: unknown) => {
          if (error instanceof ApiError && error.status < 500) return ack({ ok: false, refusal: error.message });
          runtime.log.error({ err: loggable(error) }, 'A shared text failed');
          ack({ ok: false, retryInMs: RETRY_MS });
        },
      );
      rooms.background(answered);
    }

    async function isSignedIn(isActivity: boolean): Promise<boolean> {
      if (await socket.data.identify(isActivity)) return socket.connected;
      socket.conn.close();
      return false;
    }

    function writingSeat(name: DocumentName): Seat | undefined {
      const seat = seats.get(name);
      if (seat && !seat.mayWrite) throw forbidden(t('This text is not open to you for changes.'));
      return seat;
    }

    socket.on('open', (name, ack) =>
      answer(ack, async () => {
        const ref = documentNamed(kinds, name);
        if (!seats.has(name) && seats.size >= LIMITS.openPerSocket) return undefined;
        const mayWrite = await ref.kind.mayWrite(contextFor(runtime, socket.data.actor), ref.id);
        if (!(await isSignedIn(false))) return undefined;
        // Before the state is read, so that no update falls between the two.
        rooms.enter(socket, { ref, mayWrite });
        const { state, problems } = await rooms.settle(ref, { retryAs: mayWrite ? socket.data.actor : undefined });
        return { state, problems, mayWrite };
      }),
    );

    socket.on('update', (name, update, byModel, ack) =>
      answer(
        ack,
        async () => {
          const seat = writingSeat(name);
          if (!seat) return undefined;
          const content = toBase64(readable(update));
          if (rooms.bytesOf(name) + update.length > LIMITS.documentBytes)
            throw tooLarge(
              t('These texts have reached the limit of {documentBytes} MB.', {
                documentBytes: LIMITS.documentBytes / MEGABYTE,
              }),
            );
          await append({ document: name, authorId: userId, byModel: byModel === true, content, from: socket.id });
          rooms.noteTyping(seat.ref, update.length);
          return {};
        },
        update instanceof Uint8Array ? update.length : 0,
      ),
    );

    socket.on('save', (name, isUrgent, ack) =>
      answer(ack, async () => {
        const seat = seats.get(name);
        if (!seat || !(await isSignedIn(true))) return undefined;
        if (!isUrgent && rooms.isAnotherTyping(socket, name)) return {};
        return { problems: (await rooms.settle(seat.ref)).problems };
      }),
    );

    socket.on('presence', (name, clientId, update) => {
      const seat = seats.get(name);
      const isSmall = update instanceof Uint8Array && update.length <= LIMITS.presenceBytes;
      if (!seat || !isSmall || !Number.isInteger(clientId) || messages(socket.id, 1)) return;
      seat.clientId = clientId;
      try {
        const user = writerOf(actor);
        const stamped = modifyAwarenessUpdate(update, (state: object | null) => state && { ...state, user });
        rooms.share({ name, presence: toBase64(stamped), from: socket.id });
      } catch {
        // A caret that cannot be read is not shown.
      }
    });

    socket.on('close', (name) => seats.has(name) && rooms.leave(socket, name));
    socket.on('disconnect', () => [...seats.keys()].forEach((name) => rooms.leave(socket, name)));
  };
}
