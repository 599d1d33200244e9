import { eq, isNotNull, isNull, not, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { actsAs } from '@contract/roles';
import { userIdOf, type Actor } from '../platform/actor';
import { ALL_ROWS, allOf, among, anyOf, NO_ROWS } from '../platform/database/sql';
import { defineScope, type RecordTable, type Scope } from '../platform/scope';
import { deletions, keptDocuments } from '../schema/deletions';

export const deletionScope = defineScope('deleted company', deletions, (actor) =>
  actsAs(actor, 'admin') ? eq(deletions.isPurged, false) : NO_ROWS,
);

export const keptDocumentScope = defineScope('document', keptDocuments, (actor) =>
  actsAs(actor, 'admin') ? ALL_ROWS : NO_ROWS,
);

export function isDeleted(kind: 'vendorId' | 'customerId', companyId: SQLWrapper): SQL {
  return sql`${companyId} = any(array(select ${deletions[kind]} from ${deletions} where ${isNotNull(deletions[kind])}))`;
}

export function isNotDeleted(kind: 'vendorId' | 'customerId', companyId: SQLWrapper): SQL {
  return not(among(companyId, deletions[kind], isNotNull(deletions[kind])));
}

/** A scope of rows that go out of sight with their customer. The portal's own jobs still finish their work on them. */
export function defineOwnedScope<Table extends RecordTable & { customerId: PgColumn }>(
  noun: string,
  table: Table,
  where: (actor: Actor) => SQL,
): Scope<Table> {
  const { customerId } = table;
  const isKept = anyOf(!customerId.notNull && isNull(customerId), isNotDeleted('customerId', customerId));
  return defineScope(noun, table, (actor) => allOf(where(actor), userIdOf(actor) !== null && isKept));
}
