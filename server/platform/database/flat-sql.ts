import { Column, sql, SQL, StringChunk, Table, type SQLChunk } from 'drizzle-orm';
import type { PgDialect } from 'drizzle-orm/pg-core';

type Render = PgDialect['sqlToQuery'];

/**
 * Drizzle copies its settings and its results at each level of a nested statement, and scopes nest deeply. This gives
 * it the same statement as one level: text, and between the text whatever only it can render.
 */
export function flattening(render: Render): Render {
  const names = new WeakMap<Column | Table, string>();
  function nameOf(named: Column | Table): string {
    if (!names.has(named)) names.set(named, render(sql`${named}`).sql);
    return names.get(named) as string;
  }

  return (statement) => {
    const chunks: SQLChunk[] = [];
    let text = '';
    function add(chunk: SQLChunk): void {
      if (chunk instanceof StringChunk) text += chunk.value.join('');
      else if (chunk instanceof SQL && !Reflect.get(chunk, 'shouldInlineParams')) chunk.queryChunks.forEach(add);
      else if (chunk instanceof Column || chunk instanceof Table) text += nameOf(chunk);
      else {
        chunks.push(new StringChunk(text), chunk);
        text = '';
      }
    }
    add(statement);
    return render(new SQL([...chunks, new StringChunk(text)]));
  };
}

/** Drizzle has no option for this, but a database, its session and its transactions share one dialect. */
export function withFlatSql<Db extends object>(db: Db): Db {
  const dialect = Reflect.get(db, 'dialect') as PgDialect;
  dialect.sqlToQuery = flattening(dialect.sqlToQuery.bind(dialect));
  return db;
}
