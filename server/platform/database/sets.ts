import { getTableColumns, getTableName, is, SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './database';
import { rowsOf } from './sql';

// Many rows as one JSON parameter. Building and binding a parameter for each value takes longer than writing them.

type Values = Record<string, unknown>;
interface Field {
  name: string;
  stored: string;
  column: PgColumn;
}

// Names are joined as text: as nested SQL, they would take longer to put together than the statement takes to run.
const named = ({ stored }: Field): string => `"${stored}"`;
const listed = (parts: string[]): SQL => sql.raw(parts.join(', '));

const fieldsByTable = new Map<PgTable, Field[]>();

function fieldsOf(table: PgTable): Field[] {
  const fields =
    fieldsByTable.get(table) ??
    Object.entries(getTableColumns(table)).map(([name, column]) => ({ name, stored: toSnakeCase(name), column }));
  fieldsByTable.set(table, fields);
  return fields;
}

const fieldsIn = (table: PgTable, rows: Values[]): Field[] =>
  fieldsOf(table).filter(({ name }) => rows.some((row) => row[name] !== undefined));

/** A default that the database works out, such as a new id. */
function workedOut({ defaultFn, default: fixed }: PgColumn): SQL | undefined {
  const value = defaultFn ? sql`${defaultFn()}` : fixed;
  return is(value, SQL) ? value : undefined;
}

function asTable(table: PgTable, fields: Field[], rows: Values[]): SQL {
  const defaults = fields.map(({ column }): unknown =>
    column.defaultFn || is(column.default, SQL) ? undefined : column.default,
  );
  const records = rows.map((row) => {
    const record: Values = {};
    fields.forEach(({ name, stored }, index) => {
      const value = row[name] === undefined ? defaults[index] : row[name];
      // Half a surrogate pair would be refused, where the drivers replace it.
      record[stored] = typeof value === 'string' ? value.toWellFormed() : value;
    });
    return record;
  });
  const json = JSON.stringify(records);
  return sql`json_populate_recordset(null::${table}, ${json}::text::json) given`;
}

/** Runs a statement that writes to a table, and gives the rows that it wrote. */
export async function written<Table extends PgTable>(
  db: Db,
  table: Table,
  statement: SQL,
): Promise<Table['$inferSelect'][]> {
  const fields = fieldsOf(table);
  const returning = listed(fields.map((field) => `"${getTableName(table)}".${named(field)}`));
  return (await rowsOf<Values>(db, sql`${statement} returning ${returning}`)).map((record) => {
    const row: Values = {};
    for (const { name, stored, column } of fields)
      row[name] = record[stored] === null ? null : column.mapFromDriverValue(record[stored]);
    return row;
  });
}

/** Inserts at least one row. What a row leaves out gets its default. */
export function insertion<Table extends PgTable>(table: Table, rows: Table['$inferInsert'][]): SQL {
  const given = fieldsIn(table, rows).map(({ name }) => name);
  const fields = fieldsOf(table).filter(({ name, column }) => given.includes(name) || column.defaultFn);
  const values = fields.map((field) => {
    const fallback = workedOut(field.column);
    return fallback ? sql`coalesce(${sql.raw(named(field))}, ${fallback})` : sql.raw(named(field));
  });
  return sql`insert into ${table} (${listed(fields.map(named))}) select ${sql.join(values, sql`, `)} from ${asTable(table, fields, rows)}`;
}

export async function insertRows<Table extends PgTable>(
  db: Db,
  table: Table,
  rows: Table['$inferInsert'][],
): Promise<void> {
  if (rows.length > 0) await db.execute(insertion(table, rows));
}

/** Gives each row, by its id, its own values. All must name the same columns. */
export function updating(table: PgTable, rows: (Values & { id: string })[]): SQL {
  const fields = fieldsIn(table, rows);
  const changes = fields.filter(({ name }) => name !== 'id').map((field) => `${named(field)} = given.${named(field)}`);
  // The list of ids lets the planner use the index, whatever it guesses the number of rows to be.
  const ids = `{${rows.map(({ id }) => id).join()}}`;
  return sql`update ${table} set ${listed(changes)} from ${asTable(table, fields, rows)}
    where ${table}.id = given.id and ${table}.id = any(${ids}::text::uuid[])`;
}
