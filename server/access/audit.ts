import { actsAs } from '@contract/roles';
import { auditEntries } from '../platform/audit';
import { ALL_ROWS, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';

export const auditScope = defineScope('audit entry', auditEntries, (actor) =>
  actsAs(actor, 'admin') ? ALL_ROWS : NO_ROWS,
);
