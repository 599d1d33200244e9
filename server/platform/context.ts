import { randomUUID } from 'node:crypto';
import type { FastifyBaseLogger } from 'fastify';
import type { CalendarDate, Instant } from '@contract/dates';
import { systemActor, userIdOf, type Actor } from './actor';
import { auditEntries } from './audit';
import type { Children } from './children';
import type { Clock } from './clock';
import type { Config } from './config';
import type { Database, Db } from './database/database';
import type { StatementCache } from './database/prepared';
import { insertRows } from './database/sets';
import { inBatches } from './database/sql';
import type { FileStore } from './files';
import type { JobQueue } from './jobs/publishing';
import type { Mailer } from './mail/message';
import { originOf, type Origin } from './origin';
import type { Secrets } from './secrets';
import { RECORDED, type Recorded, type Signals } from './signals';

/** Everything that one running portal owns. */
export interface Runtime {
  config: Config;
  clock: Clock;
  log: FastifyBaseLogger;
  database: Database;
  statements: StatementCache;
  files: FileStore;
  secrets: Secrets;
  mailer: Mailer;
  children: Children;
  jobs: JobQueue;
  signals: Signals;
  today(): Promise<CalendarDate>;
}

/** What a read needs: who asks, when, and where the data is. */
export interface Context {
  runtime: Runtime;
  db: Db;
  actor: Actor;
  now: Instant;
  ip: string | null;
  origin: Origin;
  /** Runs commands in one transaction. Do no hashing, mailing or parsing in it: the embedded database would stall. */
  transact<Result>(task: (work: Work) => Promise<Result>): Promise<Result>;
}

export interface EventSubject {
  id: string;
  customerId?: string | null;
}

interface WorkEvent {
  entryId?: string;
  subject: EventSubject | null;
  fields: string[];
  gone?: object;
}

/** What a command needs: a context whose `db` is an open transaction. */
export interface Work extends Context {
  /** Writes the audit entry, queues a job for each subscriber and tells open pages, all to commit with the change itself. */
  record(action: string, subject: EventSubject | null, fields?: string[]): Promise<void>;
  recordAll(action: string, events: WorkEvent[]): Promise<void>;
}

export function workIn(
  runtime: Runtime,
  tx: Db,
  actor: Actor,
  ip: string | null = null,
  origin = originOf(actor),
): Work {
  const work: Work = {
    runtime,
    db: tx,
    actor,
    ip,
    origin,
    now: runtime.clock.now(),
    transact: (task) => task(work),
    record: (action, subject, fields = []) => work.recordAll(action, [{ subject, fields }]),
    recordAll: (action, events) =>
      inBatches(events, async (batch) => {
        const actorId = userIdOf(actor);
        const entries = batch.map(({ entryId: id = randomUUID(), subject, fields }) => {
          const recordId = subject?.id ?? null;
          const customerId = action.startsWith('customer.') ? recordId : subject?.customerId;
          origin.lastEntry = { id, action };
          return { id, createdAt: work.now, actorId, action, recordId, customerId, fields, ip };
        });
        await insertRows(tx, auditEntries, entries);
        const named = entries.flatMap(({ recordId: id, fields }) => (id ? { action, id, actorId, fields } : []));
        for (const event of named) await runtime.jobs.publish(tx, event);
        await runtime.signals.send(
          tx,
          RECORDED,
          ...batch.flatMap(({ subject, gone }): Recorded[] => (subject ? [{ action, id: subject.id, gone }] : [])),
        );
      }),
  };
  return work;
}

/** The same transaction with another actor, such as a visitor who has just proved who they are. */
export function workAs(work: Work, actor: Actor): Work {
  return workIn(work.runtime, work.db, actor, work.ip, work.origin);
}

export function contextFor(
  runtime: Runtime,
  actor: Actor,
  ip: string | null = null,
  origin = originOf(actor),
): Context {
  return {
    runtime,
    db: runtime.database.db,
    actor,
    ip,
    origin,
    now: runtime.clock.now(),
    async transact(task) {
      const result = await runtime.database.transaction((tx) => task(workIn(runtime, tx, actor, ip, origin)));
      runtime.jobs.wake();
      return result;
    },
  };
}

export async function systemContext(runtime: Runtime): Promise<Context> {
  return contextFor(runtime, systemActor(await runtime.today()));
}
