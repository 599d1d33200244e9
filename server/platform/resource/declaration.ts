import type { SQL } from 'drizzle-orm';
import type { FieldOf } from '@contract/resource/records';
import type { RecordsSpec } from '@contract/resource/spec';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Actor } from '../actor';
import type { Context, Work } from '../context';
import type { RecordTable, RowOf, Scope } from '../scope';
import type { Cell } from '../spreadsheets/tasks';

export type ComputedFields = Record<string, SQL>;
export type FullRow<Table extends RecordTable, Computed extends ComputedFields> = RowOf<Table> & {
  [Key in keyof Computed]: Computed[Key] extends SQL<infer Value> ? Value : never;
};
export type ValuesOf<Table extends RecordTable> = Partial<Table['$inferInsert']>;

export interface ExtraColumn {
  header: string;
  cellOf(record: Record<string, unknown>): Cell;
}

/** What the server adds to a resource's declaration in the contract. */
export interface Declaration<
  Table extends RecordTable,
  Computed extends ComputedFields,
  Spec extends RecordsSpec = RecordsSpec,
> {
  scope: Scope<Table>;
  /** Fields that SQL works out for this reader. One with a column's name takes the column's place. */
  computed?(actor: Actor): Computed;
  /** Needed when there are several views. */
  viewFor?(actor: Actor): Spec['views'][number];
  /** For a long table: joins its searched columns in an indexed one, `search_text`, which the portal builds at start. */
  isSearchIndexed?: boolean;
  /** The condition behind each of `namedFilters`. */
  filterBy?: { [Name in keyof NonNullable<Spec['namedFilters']>]: (value: never, actor: Actor) => SQL };
  /** The columns of an export. By default, the fields of the reader's view. */
  exported?: FieldOf<Spec['views']>[];
  /** Further columns, which depend on the firm's settings. */
  moreColumns?(context: Context): Promise<ExtraColumn[]>;
  /** Its export can be corrected and imported again, and so ends with each row's id. */
  isReimported?: boolean;
  /** The fields that can be set on several records at once. By default, the short ones among `writes`. */
  bulk?: FieldOf<Spec['views']>[];
  /** Columns that are the portal's own notes, such as when someone was last seen. Only these can be `touch`ed. */
  bookkeeping?: (keyof RowOf<Table> & string)[];
  /** Its rows come by the thousand and stay hidden until one recorded write to their parent, such as a scan, shows them. */
  isStaged?: boolean;
  /** Columns that no form edits. A write to these alone is recorded, but refuses nobody who has the record open. */
  unversioned?: (keyof RowOf<Table> & string)[];
  /** The first word of its actions in the audit log, where that is not its name. */
  recordedAs?: string;
  /** False for what only the portal writes, what is private to one person, and what must be gone once it is deleted. */
  keepsHistory?: false;
  /** Columns of which the history says only that they changed. */
  secrets?: (keyof RowOf<Table> & string)[];
  /** The tables whose rows go with a record when its import is undone. A row in any other that points at it keeps it. */
  parts?: PgTable[];
  /** Undoes the import of a record that must not simply be removed. */
  takeBack?(this: void, work: Work, row: RowOf<Table>): Promise<void>;
  /** The actions open to the actor on this record. By default, `edit` for those with `writes` and `delete` for `deleters`. */
  can?(row: FullRow<Table, Computed>, actor: Actor): string[];
  /** Whether an unconfirmed user is offered `can`'s actions too. */
  openToUnconfirmed?: boolean;
  /** Refuses an update that the fields alone do not rule out, such as one in the wrong state. */
  beforeUpdate?(work: Work, row: RowOf<Table>, changes: ValuesOf<Table>): void | Promise<void>;
  /** Refuses a new record that the fields alone do not rule out. */
  beforeCreate?(work: Work, values: ValuesOf<Table>): void | Promise<void>;
  /** What the creator should know, such as a likely duplicate. It goes in the reply and blocks nothing. */
  warningsFor?(work: Work, row: RowOf<Table>): Promise<string[]>;
}
