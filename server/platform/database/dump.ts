import { createReadStream } from 'node:fs';
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { sql, type SQL } from 'drizzle-orm';
import { pathsIn } from '../disk';
import type { Db } from './database';
import { rowsOf } from './sql';

// A table is dumped as lines of JSON: first its columns' names, then each row's values in PostgreSQL's text form. Both
// kinds of database, and any major version, read that back exactly.

const FETCH_ROWS = 200;
const LOAD_CHARACTERS = 2_000_000;

interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

const SEQUENCES = 'sequences.json';
const dumpFileOf = (table: string): string => `${table}.jsonl`;
const commas = (parts: SQL[]): SQL => sql.join(parts, sql`, `);

function tablesIn(db: Db): Promise<Table[]> {
  return rowsOf<Table>(
    db,
    sql`select relname::text as name, jsonb_agg(jsonb_build_object(
          'name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
        from pg_class join pg_attribute on attrelid = pg_class.oid
        where relnamespace = 'public'::regnamespace and relkind = 'r'
          and attnum > 0 and not attisdropped and attgenerated = ''
        group by relname order by relname`,
  );
}

/** Writes every table into a folder. */
export async function dumpTables(tx: Db, folder: string): Promise<void> {
  for (const { name, columns } of await tablesIn(tx)) {
    const path = join(folder, dumpFileOf(name));
    await writeFile(path, `${JSON.stringify(columns.map((column) => column.name))}\n`, { mode: 0o600 });
    const values = commas(columns.map((column) => sql`${sql.identifier(column.name)}::text`));
    await tx.execute(
      sql`declare dump cursor for select to_json(array[${values}])::text as line from ${sql.identifier(name)}`,
    );
    for (let fetched = FETCH_ROWS; fetched === FETCH_ROWS;) {
      const rows = await rowsOf<{ line: string }>(tx, sql.raw(`fetch ${FETCH_ROWS} from dump`));
      await appendFile(path, rows.map(({ line }) => `${line}\n`).join(''));
      fetched = rows.length;
    }
    await tx.execute(sql`close dump`);
  }
  const sequences = await rowsOf(
    tx,
    sql`select quote_ident(sequencename) as name, last_value::text as value from pg_sequences
        where schemaname = 'public' and last_value is not null order by 1`,
  );
  await writeFile(join(folder, SEQUENCES), JSON.stringify(sequences));
}

/** Every value but null that a dump holds in the columns whose names match, in any table. */
export async function* dumpedValues(folder: string, column: RegExp): AsyncGenerator<string> {
  for (const path of await pathsIn(folder, /\.jsonl$/)) {
    const input = createReadStream(path);
    let places: number[] | undefined;
    for await (const line of createInterface({ input })) {
      const row = JSON.parse(line) as (string | null)[];
      if (places) yield* places.flatMap((place) => row[place] ?? []);
      places ??= row.flatMap((name, place) => (column.test(name ?? '') ? place : []));
      if (places.length === 0) break;
    }
    input.destroy();
  }
}

async function loadTable(tx: Db, { name, columns }: Table, path: string): Promise<void> {
  let names: string[] | undefined;
  let [batch, characters] = [[] as string[], 0];

  async function flush(): Promise<void> {
    const values = columns.map((column) => sql.raw(`(line ->> ${names?.indexOf(column.name)})::${column.type}`));
    await tx.execute(
      sql`insert into ${sql.identifier(name)} (${commas(columns.map((column) => sql`${sql.identifier(column.name)}`))})
          overriding system value select ${commas(values)} from jsonb_array_elements(${`[${batch.join()}]`}::text::jsonb) line`,
    );
    [batch, characters] = [[], 0];
  }

  for await (const line of createInterface({ input: createReadStream(path) })) {
    if (names) characters += (batch.push(line), line.length);
    names ??= JSON.parse(line) as string[];
    if (characters > LOAD_CHARACTERS) await flush();
  }
  const lacking = columns.find((column) => !names?.includes(column.name));
  if (lacking) throw new Error(`The backup has no column ${lacking.name} in ${name}.`);
  await flush();
}

/** Fills empty tables from a dump of the same data format. */
export async function loadTables(tx: Db, folder: string): Promise<void> {
  // Tables point at each other in circles. Adding the keys back checks every reference.
  const keys = await rowsOf<{ drop: string; add: string }>(
    tx,
    sql`select format('alter table %s drop constraint %I', conrelid::regclass, conname) as drop,
          format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
        from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace`,
  );
  for (const { drop } of keys) await tx.execute(sql.raw(drop));
  for (const table of await tablesIn(tx)) await loadTable(tx, table, join(folder, dumpFileOf(table.name)));
  const sequences = await readFile(join(folder, SEQUENCES), 'utf8');
  await tx.execute(
    sql`select setval(name, value) from jsonb_to_recordset(${sequences}::text::jsonb) as each(name text, value bigint)`,
  );
  for (const { add } of keys) await tx.execute(sql.raw(add));
}
