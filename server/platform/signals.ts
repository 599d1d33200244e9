import { sql } from 'drizzle-orm';
import type { FastifyBaseLogger } from 'fastify';
import type { Database, Db } from './database/database';
import { loggable } from './errors';

const DATABASE_CHANNEL = 'sallyport';

/** Every `work.record` that names a record is announced here. */
export const RECORDED = 'recorded';
export interface Recorded {
  action: string;
  id: string;
  /** For a row that was deleted: its short values by column, which are enough to say who could see it. */
  gone?: object;
}

/** Raised in one process, with no payload, when it may have missed signals and when it is about to close. */
export const INTERRUPTED = 'interrupted';

/** Tells every server process what has just happened. Nothing is stored: what must not be missed is a job. */
export interface Signals {
  /**
   * Delivered once `tx` commits, and never if it rolls back. Send ids rather than content: the payload's JSON must
   * stay under 8,000 bytes, and equal signals of one transaction arrive as one.
   */
  send(tx: Db, channel: string, ...payloads: unknown[]): Promise<void>;
  /** Returns the function that ends the listening. A listener that fails is logged and disturbs no other. */
  listen<Payload>(channel: string, listener: (payload: Payload) => unknown): () => void;
  /** Raises `INTERRUPTED`, so that open streams end and the server can close. */
  interrupt(): void;
}

export async function openSignals(database: Database, log: FastifyBaseLogger): Promise<Signals> {
  const listeners = new Map<string, Set<(payload: never) => unknown>>();

  function deliver(channel: string, payload?: unknown): void {
    for (const listener of listeners.get(channel) ?? []) {
      Promise.resolve(payload as never)
        .then(listener)
        .catch((error: unknown) => log.error({ err: loggable(error), channel }, 'A listener failed'));
    }
  }
  const interrupt = (): void => deliver(INTERRUPTED);

  await database.listen(DATABASE_CHANNEL, (text) => deliver(...(JSON.parse(text) as [string, unknown])), interrupt);
  return {
    interrupt,
    async send(tx, channel, ...payloads) {
      const texts = JSON.stringify(payloads.map((payload) => JSON.stringify([channel, payload])));
      await tx.execute(
        sql`select pg_notify(${DATABASE_CHANNEL}, value) from json_array_elements_text(${texts}::text::json)`,
      );
    },
    listen(channel, listener) {
      const present = listeners.get(channel) ?? new Set();
      listeners.set(channel, present.add(listener));
      return () => void present.delete(listener);
    },
  };
}
