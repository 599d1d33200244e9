import { eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import { AuditEntry } from '@contract/schemas/audit';
import { CalendarDate } from '@contract/schemas/common';
import { auditScope } from '../../access/audit';
import { auditEntries } from '../../platform/audit';
import type { Context } from '../../platform/context';
import { ALL_ROWS, allOf, lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import type { RecordTable } from '../../platform/scope';
import { assessments } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { plans, questions, services } from '../../schema/catalogue';
import { customers, vendors } from '../../schema/companies';
import { findings } from '../../schema/findings';
import { firm } from '../../schema/firm';
import { projects } from '../../schema/projects';
import { quoteName, quotes } from '../../schema/quotes';
import { people, users } from '../../schema/users';

const startOf = (day: SQL): SQL => sql`((${day})::timestamp at time zone ${lookUp(firm.timeZone, firm, ALL_ROWS)})`;
const { action, createdAt, recordId } = auditEntries;

const nameIn = (table: RecordTable, name: PgColumn | SQL): SQL => lookUp(name, table, eq(table.id, recordId));
const NAMES = Object.entries({
  customer: nameIn(customers, customers.name),
  vendor: nameIn(vendors, vendors.name),
  service: nameIn(services, services.name),
  question: nameIn(questions, questions.text),
  plan: nameIn(plans, plans.name),
  quote: nameIn(quotes, quoteName),
  project: nameIn(projects, projects.name),
  assessment: nameIn(assessments, assessments.name),
  finding: nameIn(findings, findings.title),
  asset: nameIn(assets, assets.address),
}).map(([noun, name]) => sql`when ${noun} then ${name}`);
const about = sql<string | null>`case split_part(${action}, '.', 1) ${sql.join(NAMES, sql` `)}
  else coalesce(${nameIn(users, users.name)}, ${nameIn(people, people.email)}) end`;

/** What the log calls these records, by id. */
export async function namesOfRecords(
  { db, actor }: Context,
  ids: string[],
): Promise<Map<string | null, string | null>> {
  const rows = await db
    .selectDistinct({ recordId, name: about })
    .from(auditEntries)
    .where(allOf(inArray(recordId, ids), auditScope.where(actor)));
  return new Map(rows.filter(({ name }) => name).map((row) => [row.recordId, row.name]));
}

export const auditResource = defineResource({
  name: 'auditEntry',
  plural: 'auditEntries',
  scope: auditScope,
  readers: ['admin'],
  computed: () => ({
    actor: referenceTo(users, auditEntries.actorId),
    customer: referenceTo(customers, auditEntries.customerId),
    about,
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
