import { eq, getTableColumns, getTableName, gt, isNull, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { addMilliseconds } from '@contract/dates';
import type { Work } from './context';
import { allOf, lockName } from './database/sql';
import type { RecordTable, RowOf } from './scope';

const DOUBLE_CLICK_MS = 3000;

/** The row with these values that was made a moment ago, so that a request sent twice makes one record. */
export async function justMade<Table extends RecordTable>(
  { db, now, actor }: Work,
  table: Table,
  values: Partial<Table['$inferSelect']>,
): Promise<RowOf<Table> | undefined> {
  await lockName(db, `repeat:${getTableName(table)}:${actor.userId}`);
  const columns = getTableColumns(table);
  const alike = Object.entries(values).map(([name, value]): SQL | undefined => {
    const column = columns[name] as PgColumn;
    if (value === undefined) return undefined;
    return value === null ? isNull(column) : eq(column, value);
  });
  const [row] = await db
    .select()
    .from(table as PgTable)
    .where(allOf(gt(table.createdAt, addMilliseconds(now, -DOUBLE_CLICK_MS)), ...alike))
    .limit(1);
  return row as RowOf<Table> | undefined;
}
