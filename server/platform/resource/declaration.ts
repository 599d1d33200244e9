import type { SQL } from 'drizzle-orm';
import type { z } from 'zod';
import type { Role } from '@contract/roles';
import type { Actor } from '../actor';
import type { Work } from '../context';
import type { RecordTable, RowOf, Scope } from '../scope';

export type ComputedFields = Record<string, SQL>;
export type FullRow<Table extends RecordTable, Computed extends ComputedFields> = RowOf<Table> & {
  [Key in keyof Computed]: Computed[Key] extends SQL<infer Value> ? Value : never;
};
export type ValuesOf<Table extends RecordTable> = Partial<Table['$inferInsert']>;

/** A filter that is not simply "this field is one of these values". */
export interface NamedFilter {
  value: z.ZodType;
  where(value: never, actor: Actor): SQL;
}

export interface Declaration<Table extends RecordTable, Computed extends ComputedFields, View extends z.ZodObject> {
  /** The field that holds one record in a reply, and the first word of its audit actions. */
  name: string;
  /** The field that holds a list. In lower case it is the path. */
  plural: string;
  scope: Scope<Table>;
  /** Who may call the list and the get. The scope still decides which rows they see. */
  readers: readonly Role[];
  /** Fields that SQL works out for this reader. One with a column's name takes the column's place. */
  computed?(actor: Actor): Computed;
  /** What each audience is shown, narrowest first. Each view extends the one before it. */
  views: readonly View[];
  /** Needed when there are several views. */
  viewFor?(actor: Actor): View;
  /** Search, filters and sorts reach only the fields in the reader's view. */
  search?: string[];
  /** Those of them that the table's indexed `search_text` column joins. A migration generates that column. */
  searchText?: string[];
  filters?: string[];
  namedFilters?: Record<string, NamedFilter>;
  /** The first is the default; `-` before it makes that descending. */
  sort: [string, ...string[]];
  /** The columns of an export. By default, the fields of the reader's view. */
  exported?: string[];
  /** The fields that can be set on several records at once. By default, the short ones among `writes`. */
  bulk?: string[];
  /** The actions open to the actor on this record. By default, `edit` for those with `writes`. */
  can?(row: FullRow<Table, Computed>, actor: Actor): string[];
  /** Whether an unconfirmed user is offered `can`'s actions too. */
  openToUnconfirmed?: boolean;
  /** The fields that each role may write. The admin writes what any staff role does. */
  writes?: Partial<Record<Role, z.ZodObject>>;
  /** Refuses an update that the fields alone do not rule out, such as one in the wrong state. */
  beforeUpdate?(work: Work, row: RowOf<Table>, changes: ValuesOf<Table>): void | Promise<void>;
  create?: {
    roles: readonly Role[];
    required: string[];
    /** The record that a new one is made under: `POST /{path}/:id/{plural}` then sets `field`. */
    parent?: { path: string; scope: Scope; field: string };
    /** Refuses what the fields alone do not rule out. */
    check?(work: Work, values: ValuesOf<Table>): void | Promise<void>;
    /** What the creator should know, such as a likely duplicate. It goes in the reply and blocks nothing. */
    warnings?(work: Work, row: RowOf<Table>): Promise<string[]>;
  };
}
