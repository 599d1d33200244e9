import { createHash } from 'node:crypto';
import type { Query } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Database, Db } from './database';

interface Statement<Rows> {
  getQuery(): Query;
  execute(placeholders?: Record<string, unknown>): Promise<Rows>;
}

export interface Preparable<Rows> {
  prepare(name: string): Statement<Rows>;
}

/** Between them, these must tell apart all that `build` depends on, but for its placeholders. */
export interface StatementKey {
  /** Reads of one shape probably have the same text. */
  shape: string;
  values?: string;
}

/**
 * Runs a read as a prepared statement, which is built once for each key. Building and planning a scope's subqueries
 * takes longer than running them.
 */
export type StatementCache = <Rows>(
  db: Db,
  key: StatementKey,
  build: (pool: Db) => Preparable<Rows>,
  placeholders?: Record<string, unknown>,
) => Promise<Rows>;

const KEPT_CHARACTERS = 8_000_000;
const KEPT_SHAPES = 2000;

const nameFor = (statement: Statement<unknown>): string =>
  createHash('sha1').update(statement.getQuery().sql).digest('hex');

export function createStatementCache({ db: pool, through }: Database): StatementCache {
  const statements = new LRUCache<string, { statement: Statement<unknown>; isNamed: boolean }>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: ({ statement }, key) => key.length + statement.getQuery().sql.length,
  });
  const namesByShape = new LRUCache<string, string>({ max: KEPT_SHAPES });
  return <Rows>(
    db: Db,
    { shape, values = '' }: StatementKey,
    build: (pool: Db) => Preparable<Rows>,
    placeholders = {},
  ) => {
    let kept = statements.get(shape + values);
    if (!kept?.isNamed) {
      // The server keeps a plan under a name, so only a text that has come before gets one.
      const expected = kept ? nameFor(kept.statement) : namesByShape.get(shape);
      const statement = build(pool).prepare(expected ?? '');
      const name = nameFor(statement);
      kept = {
        statement: expected && expected !== name ? build(pool).prepare('') : statement,
        isNamed: expected === name,
      };
      namesByShape.set(shape, name);
      statements.set(shape + values, kept);
    }
    const { statement } = kept;
    const run = (): Promise<Rows> => statement.execute(placeholders) as Promise<Rows>;
    // A statement is tied to the handle that built it, and a transaction's does not last.
    return db === pool ? run() : through(db, run);
  };
}
