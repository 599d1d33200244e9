import { eq, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { AuditEntry } from '@contract/schemas/audit';
import { CalendarDate } from '@contract/schemas/common';
import { auditScope } from '../../access/audit';
import { auditEntries } from '../../platform/audit';
import { ALL_ROWS, lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { customers } from '../../schema/companies';
import { firm } from '../../schema/firm';
import { people, users } from '../../schema/users';

const startOf = (day: SQL): SQL => sql`((${day})::timestamp at time zone ${lookUp(firm.timeZone, firm, ALL_ROWS)})`;
const { action, createdAt, recordId } = auditEntries;

export const auditResource = defineResource({
  name: 'auditEntry',
  plural: 'auditEntries',
  scope: auditScope,
  readers: ['admin'],
  computed: () => ({
    actor: referenceTo(users, auditEntries.actorId),
    customer: referenceTo(customers, auditEntries.customerId),
    about: sql<
      string | null
    >`coalesce(${lookUp(users.name, users, eq(users.id, recordId))}, ${lookUp(people.email, people, eq(people.id, recordId))})`,
  }),
  views: [AuditEntry],
  search: ['action', 'actor', 'customer', 'about', 'ip'],
  filters: ['action', 'actorId', 'customerId', 'recordId'],
  namedFilters: {
    noun: {
      value: z.string().regex(/^[\w-]{1,50}$/, 'Enter a noun, such as quote.'),
      where: (noun: string) => sql`starts_with(${action}, ${`${noun}.`})`,
    },
    from: { value: CalendarDate, where: (day: string) => sql`${createdAt} >= ${startOf(sql`${day}::date`)}` },
    to: { value: CalendarDate, where: (day: string) => sql`${createdAt} < ${startOf(sql`${day}::date + 1`)}` },
  },
  sort: ['-createdAt', 'sequence', 'action', 'actor'],
});
