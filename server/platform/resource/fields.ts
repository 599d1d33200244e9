import { getTableColumns, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { z } from 'zod';
import type { Records } from '@contract/resource/records';
import { bareType } from '@contract/resource/views';
import type { Actor } from '../actor';
import { alphabetical, anyOf, foldedContains, jsonObject, readFromRow, referents, selectable } from '../database/sql';
import type { RecordTable } from '../scope';
import type { ComputedFields, Declaration } from './declaration';

export type AnyDeclaration = Records & Declaration<RecordTable, ComputedFields>;

/** One resource as one reader sees it. */
export interface ReaderFields {
  view: z.ZodObject;
  /** Its rows go through `unpacked`. */
  selection: Record<string, SQLWrapper>;
  /** Of these field names, those that the reader may read. */
  readable: (names?: readonly string[]) => string[];
  canBeNull(name: string): boolean;
  valueOf(name: string): SQLWrapper;
  /** The rows in which a searched field that the reader may read holds this text. */
  matching(wanted: string): SQL;
  orderOf(name: string): SQL;
}

/** The searched fields that `search_text` joins. */
export function indexedFields({ isSearchIndexed, search = [], scope }: AnyDeclaration): string[] {
  return search.filter((name) => isSearchIndexed && name in getTableColumns(scope.table));
}

export const viewOf = (declaration: AnyDeclaration, actor: Actor): z.ZodObject =>
  declaration.viewFor?.(actor) ?? declaration.views[0];

/** The fields that come from one row of another table are selected together, under `packed`. */
function selectionOf(columns: Record<string, SQLWrapper>, worked: [string, SQL][]): Record<string, SQLWrapper> {
  const selection = { ...columns };
  const rows = new Map<(value: SQLWrapper) => SQL, Record<string, SQLWrapper>>();
  for (const [name, field] of worked) {
    const { reader, value = field } = readFromRow.get(field) ?? {};
    delete selection[name];
    if (reader) rows.set(reader, { ...rows.get(reader), [name]: value });
    else selection[name] = selectable(field);
  }
  const packs = [...rows].map(([reader, values]) => {
    const nulls = jsonObject(Object.fromEntries(Object.keys(values).map((name) => [name, sql`null`])));
    return sql`coalesce(${reader(jsonObject(values))}, ${nulls})`;
  });
  return packs.length > 0 ? { ...selection, packed: selectable(sql.join(packs, sql` || `)) } : selection;
}

export const unpacked = ({ packed, ...row }: { packed?: object }): object => Object.assign(row, packed);

export function readerFields(declaration: AnyDeclaration, actor: Actor): ReaderFields {
  const view = viewOf(declaration, actor);
  const columns = getTableColumns(declaration.scope.table);
  const computed = declaration.computed?.(actor) ?? {};
  const forOthersOnly = (name: string): boolean =>
    !(name in view.shape) && declaration.views.some(({ shape }) => name in shape);
  const worked = Object.entries(computed).filter(([name]) => !forOthersOnly(name));

  const typeOf = (name: string): z.ZodType => bareType(view.shape[name] as z.ZodType);
  const isReference = (name: string): boolean => typeOf(name) instanceof z.ZodObject;
  const valueOf = (name: string): SQLWrapper => computed[name] ?? (columns[name] as SQLWrapper);

  function textOf(name: string): SQL {
    const referent = referents.get(valueOf(name));
    if (referent) return sql`(select referred.name from ${referent.table} referred where referred.id = ${referent.id})`;
    return isReference(name) ? sql`(${valueOf(name)} ->> 'name')` : sql`(${valueOf(name)})::text`;
  }

  function holds(name: string, wanted: string): SQL {
    const referent = referents.get(valueOf(name));
    if (!referent) return foldedContains(sql`fold(${textOf(name)})`, wanted);
    const named = foldedContains(sql`fold(referred.name)`, wanted);
    return sql`${referent.id} = any(array(select referred.id from ${referent.table} referred where ${named}))`;
  }

  return {
    view,
    selection: selectionOf(columns, worked),
    readable: (names = []) => names.filter((name) => name in view.shape),
    valueOf,
    matching(wanted) {
      const { search = [], scope } = declaration;
      const indexed = indexedFields(declaration);
      const stored = indexed.every((name) => name in view.shape && !computed[name]) ? indexed : [];
      return anyOf(
        stored.length > 0 && foldedContains(sql`${scope.table}.search_text`, wanted),
        ...search.filter((name) => name in view.shape && !stored.includes(name)).map((name) => holds(name, wanted)),
      );
    },
    canBeNull: (name) => name in computed || !columns[name]?.notNull,
    orderOf(name) {
      const type = typeOf(name);
      if (type instanceof z.ZodEnum) {
        // In the order of the schema, so that severities and stages sort by rank. Written out, so that an index can match.
        const options = sql
          .join(
            type.options.map((option) => sql`${option}`),
            sql`, `,
          )
          .inlineParams();
        return sql`array_position(array[${options}], ${textOf(name)})`;
      }
      const isText = type instanceof z.ZodString && type.format === null;
      return isText || isReference(name) ? alphabetical(textOf(name)) : sql`${valueOf(name)}`;
    },
  };
}
