import { getTableColumns, getTableName, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { Db } from '../database/database';
import { lockName, rowsOf } from '../database/sql';
import { indexedFields } from './fields';
import type { Resource } from './resource';

/** The columns that a table's `search_text` is made from today. */
async function sourcesOf(db: Db, table: string): Promise<string[]> {
  const rows = await rowsOf<{ name: string }>(
    db,
    sql`select source.attname::text as name from pg_attribute made
        join pg_attrdef on adrelid = made.attrelid and adnum = made.attnum
        join pg_attribute source on source.attrelid = made.attrelid and source.attnum > 0
          and pg_get_expr(adbin, adrelid) ~ ('(?<!::)\\m' || source.attname || '\\M')
        where made.attrelid = ${table}::text::regclass and made.attname = 'search_text' and not source.attisdropped`,
  );
  return rows.map(({ name }) => name);
}

/** Makes each declared `search_text` column and its index, or makes them again if the searched fields have changed. */
export async function buildSearchIndexes(tx: Db, resources: Resource[]): Promise<void> {
  await lockName(tx, 'migrations');
  for (const { declaration } of resources.filter((each) => each.declaration.isSearchIndexed)) {
    const { table } = declaration.scope;
    const [name, fields] = [getTableName(table), indexedFields(declaration)];
    if (String((await sourcesOf(tx, name)).toSorted()) === String(fields.map(toSnakeCase).toSorted())) continue;
    const texts = fields.map((field) => {
      const column = sql.identifier(toSnakeCase(field));
      return getTableColumns(table)[field]?.dataType === 'array'
        ? sql`as_text(${column})`
        : sql`coalesce(${column}, '')`;
    });
    await tx.execute(sql`alter table ${table} drop column if exists search_text`);
    await tx.execute(
      sql`alter table ${table} add search_text text generated always as (fold(${sql.join(texts, sql` || chr(10) || `)})) stored`,
    );
    await tx.execute(
      sql`create index ${sql.identifier(`${name}_search`)} on ${table} using gin (search_text gin_trgm_ops) with (gin_pending_list_limit = 256)`,
    );
  }
}
