import { AsyncLocalStorage } from 'node:async_hooks';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';

/** The whole database, or one transaction of it. */
export type Db = PgDatabase<PgQueryResultHKT>;

export interface SqlRunner {
  executeSql(text: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
}

export interface Database extends SqlRunner {
  kind: 'embedded' | 'server';
  db: Db;
  transaction<Result>(task: (tx: Db) => Promise<Result>): Promise<Result>;
  /** Sends the queries that a task makes through `db` through this transaction instead. */
  through: <Result>(tx: Db, task: () => Promise<Result>) => Promise<Result>;
  /** Hears every NOTIFY on a channel until `close`. `onResumed` follows a time in which some may have been missed. */
  listen(channel: string, onMessage: (text: string) => void, onResumed: () => void): Promise<void>;
  /** Does what a PostgreSQL server does by itself. Call it after a big import. */
  upkeep(): Promise<void>;
  close(): Promise<void>;
}

type Connection = { query: SqlRunner['executeSql'] };

/** The path to the client is the same on both of Drizzle's drivers. */
const clientOf = (tx: Db): Connection => (tx as unknown as { session: { client: Connection } }).session.client;

/** Raw SQL inside a transaction, for pg-boss. */
export function sqlRunnerOf(tx: Db): SqlRunner {
  const client = clientOf(tx);
  return { executeSql: (text, values) => client.query(text, values) };
}

export interface TransactionGuard {
  inside<Result>(task: () => Promise<Result>): Promise<Result>;
  through: Database['through'];
  /** Makes these methods of a client throw while the caller has a transaction open. */
  protect<Client extends object>(client: Client, methods: (keyof Client)[]): Client;
}

/**
 * Using the outer handle inside a transaction would hang the embedded database for good, and on a server would
 * escape the transaction. On both it is an error instead.
 */
export function createTransactionGuard(): TransactionGuard {
  const current = new AsyncLocalStorage<{ open: boolean; lent?: Connection }>();
  return {
    async inside(task) {
      const transaction = { open: true };
      try {
        return await current.run(transaction, task);
      } finally {
        transaction.open = false;
      }
    },
    through: (tx, task) => current.run({ open: true, lent: clientOf(tx) }, task),
    protect: (client, methods) =>
      new Proxy(client, {
        get(target, key) {
          const member: unknown = Reflect.get(target, key);
          if (typeof member !== 'function' || key === 'constructor') return member;
          const { open, lent } = current.getStore() ?? {};
          if (lent && key === 'query') return lent.query.bind(lent);
          if (open && methods.includes(key as keyof typeof client)) {
            throw new Error("The database was used from inside a transaction. Use the transaction's own handle.");
          }
          return member.bind(target) as unknown;
        },
      }),
  };
}
