import { eq, isNotNull, not, type SQL, type SQLWrapper } from 'drizzle-orm';
import { actsAs } from '@contract/roles';
import { among, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { deletions } from '../schema/deletions';

export const deletionScope = defineScope('deleted company', deletions, (actor) =>
  actsAs(actor, 'admin') ? eq(deletions.isPurged, false) : NO_ROWS,
);

export function isNotDeleted(kind: 'vendorId' | 'customerId', companyId: SQLWrapper): SQL {
  return not(among(companyId, deletions[kind], isNotNull(deletions[kind])));
}
