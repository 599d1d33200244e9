import { eq } from 'drizzle-orm';
import type { Server, Socket } from 'socket.io';
import type { DocumentName, ToBrowser, ToServer } from '@contract/shared-documents';
import type { Actor } from '../../platform/actor';
import { systemContext, type Runtime } from '../../platform/context';
import { ApiError, loggable } from '../../platform/errors';
import type { Recorded } from '../../platform/signals';
import { sharedDocuments } from '../../schema/shared-documents';
import type { DocumentKinds, DocumentRef } from './kind';
import { announce, type News } from './news';
import type { Reconciled, ReconcileOptions } from './reconcile';
import { removeOrphans, settle } from './upkeep';

// The browser asks for a save when its writer pauses. These are for one who never pauses, or is gone.
const QUIET_MS = 3000;
const LONGEST_WAIT_MS = 60_000;
const STILL_TYPING_MS = 1000;

export interface Seat {
  ref: DocumentRef;
  mayWrite: boolean;
  /** Of the browser's copy, once it has shown its caret. */
  clientId?: number;
}

interface SocketData {
  actor: Actor;
  /** Asks again who holds the socket's cookie. Only typing keeps a sign-in alive. */
  identify(isActivity?: boolean): Promise<Actor | undefined>;
  seats: Map<DocumentName, Seat>;
}

export type WritingServer = Server<ToServer, ToBrowser, Record<string, never>, SocketData>;
export type WritingSocket = Socket<ToServer, ToBrowser, Record<string, never>, SocketData>;

/** What this process knows of a document that is open on it. The text is not among it. */
interface Room {
  ref: DocumentRef;
  parts: string[];
  bytes: number;
  lastTyped?: { by?: string; at: number };
  isFollowDue?: boolean;
}

export class Rooms {
  private readonly rooms = new Map<DocumentName, Room>();
  private readonly unsaved = new Map<DocumentName, { dueAt: number; timer: NodeJS.Timeout; ref: DocumentRef }>();
  private readonly running = new Set<Promise<unknown>>();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runtime: Runtime,
    private readonly io: WritingServer,
    private readonly kinds: DocumentKinds,
  ) {
    io.of('/').adapter.on('delete-room', (name: DocumentName) => this.rooms.delete(name));
  }

  /** For work that no caller waits for. A refusal means that the record is gone. */
  background(task: Promise<unknown>): void {
    const run = task
      .catch((error: unknown) => {
        if (!(error instanceof ApiError)) this.runtime.log.error({ err: loggable(error) }, 'A shared text failed');
      })
      .finally(() => this.running.delete(run));
    this.running.add(run);
  }

  enter(socket: WritingSocket, seat: Seat): void {
    const { ref } = seat;
    socket.data.seats.set(ref.name, { ...socket.data.seats.get(ref.name), ...seat });
    void socket.join(ref.name);
    if (!this.rooms.has(ref.name)) this.rooms.set(ref.name, { ref, parts: [], bytes: 0 });
  }

  leave(socket: WritingSocket, name: DocumentName): void {
    const left = socket.data.seats.get(name)?.clientId;
    socket.data.seats.delete(name);
    void socket.leave(name);
    if (left !== undefined) this.share({ name, left, from: socket.id });
  }

  async settle(ref: DocumentRef, options?: ReconcileOptions): Promise<Reconciled> {
    if (!options?.onlyFollow) {
      clearTimeout(this.unsaved.get(ref.name)?.timer);
      this.unsaved.delete(ref.name);
    }
    const settled = await settle(this.runtime, ref, options);
    Object.assign(this.rooms.get(ref.name) ?? {}, { parts: settled.parts, bytes: settled.state.length });
    return settled;
  }

  noteTyping(ref: DocumentRef, bytes: number): void {
    // At different times, or documents that were opened together would hold up the embedded database together.
    const latest = performance.now() + (LONGEST_WAIT_MS * (1 + Math.random())) / 2;
    const { dueAt = latest, timer } = this.unsaved.get(ref.name) ?? {};
    clearTimeout(timer);
    const wait = Math.max(0, Math.min(QUIET_MS, dueAt - performance.now()));
    this.unsaved.set(ref.name, { ref, dueAt, timer: setTimeout(() => this.background(this.settle(ref)), wait) });
    const room = this.rooms.get(ref.name);
    if (room) room.bytes += bytes;
  }

  bytesOf = (name: DocumentName): number => this.rooms.get(name)?.bytes ?? 0;

  isAnotherTyping(socket: WritingSocket, name: DocumentName): boolean {
    const { by = socket.id, at = 0 } = this.rooms.get(name)?.lastTyped ?? {};
    return by !== socket.id && performance.now() - at < STILL_TYPING_MS;
  }

  /** For carets, which are not stored. With one process they need no trip through the database. */
  share(news: News): void {
    const { runtime } = this;
    if (runtime.database.kind === 'embedded') this.deliver(news);
    else this.background(announce(runtime, runtime.database.db, news));
  }

  deliver = ({ name, from, update, problems, presence, left, isTooLong }: News): void => {
    const room = this.rooms.get(name);
    if (!room) return;
    const readers = this.io.to(name).except(from ?? []);
    if (update && from) room.lastTyped = { by: from, at: performance.now() };
    if (update) readers.emit('update', name, update);
    if (problems) readers.emit('problems', name, problems);
    if (presence) readers.emit('presence', name, presence);
    if (left !== undefined) readers.emit('left', name, left);
    if (isTooLong) readers.emit('reopen', name);
  };

  /** Brings a write from the API, a template or an undo to those who have its record open. */
  follow({ action, id, gone }: Recorded): void {
    if (action.endsWith('.suggested')) return;
    if (gone && Object.values(this.kinds).some(({ noun }) => action.startsWith(`${noun}.`))) {
      const isIt = eq(sharedDocuments.recordId, id);
      this.background(systemContext(this.runtime).then((context) => removeOrphans(context, this.kinds, isIt)));
    }
    for (const room of this.rooms.values()) {
      const { ref, parts } = room;
      if (room.isFollowDue || !(ref.id === id || parts.includes(id) || ref.kind.changedBy?.test(action))) continue;
      room.isFollowDue = true;
      const followed = this.turn.then(() => {
        room.isFollowDue = false;
        return this.settle(ref, { onlyFollow: true });
      });
      this.turn = followed.catch(() => undefined);
      this.background(followed);
    }
  }

  async close(): Promise<void> {
    for (const { ref } of this.unsaved.values()) this.background(this.settle(ref));
    await Promise.all(this.running);
  }
}
