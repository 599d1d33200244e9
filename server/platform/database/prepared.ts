import { createHash } from 'node:crypto';
import type { Query } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Db } from './database';

interface Statement<Rows> {
  getQuery(): Query;
  execute(placeholders?: Record<string, unknown>): Promise<Rows>;
}

export interface Preparable<Rows> {
  prepare(name: string): Statement<Rows>;
}

/**
 * Runs a read as a prepared statement, which is built once for each key. Building and planning a scope's subqueries
 * takes longer than running them. The key must tell apart all that `build` depends on, but for its placeholders.
 */
export type StatementCache = <Rows>(
  db: Db,
  key: string,
  build: () => Preparable<Rows>,
  placeholders?: Record<string, unknown>,
) => Promise<Rows>;

const KEPT_CHARACTERS = 8_000_000;

export function createStatementCache(pool: Db): StatementCache {
  const statements = new LRUCache<string, { statement: Statement<unknown>; isNamed: boolean }>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: ({ statement }, key) => key.length + statement.getQuery().sql.length,
  });
  return <Rows>(db: Db, key: string, build: () => Preparable<Rows>, placeholders?: Record<string, unknown>) => {
    // A statement is tied to the handle that built it, and a transaction's does not last.
    if (db !== pool) return build().prepare('').execute(placeholders);
    let kept = statements.get(key);
    if (!kept?.isNamed) {
      // The server keeps a plan under a name, so only a read that has come again gets one.
      const name = kept ? createHash('sha1').update(kept.statement.getQuery().sql).digest('hex') : '';
      kept = { statement: build().prepare(name), isNamed: name !== '' };
      statements.set(key, kept);
    }
    return kept.statement.execute(placeholders) as Promise<Rows>;
  };
}
