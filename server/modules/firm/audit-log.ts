import { desc, eq, inArray, isNotNull, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { auditRecords } from '@contract/records/firm';
import { auditScope } from '../../access/audit';
import { auditEntries } from '../../platform/audit';
import type { Context } from '../../platform/context';
import { ALL_ROWS, allOf, lookUp, referenceTo } from '../../platform/database/sql';
import { changes } from '../../platform/history/changes';
import { defineResource } from '../../platform/resource/resource';
import type { RecordTable } from '../../platform/scope';
import { assessments } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { plans, questions, services } from '../../schema/catalog';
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
const presentName = sql<string | null>`case split_part(${action}, '.', 1) ${sql.join(NAMES, sql` `)}
  else coalesce(${nameIn(users, users.name)}, ${nameIn(people, people.email)}) end`;

const ofRecord = allOf(eq(changes.recordId, recordId), isNotNull(changes.formerName));
const formerNames = lookUp<string[] | null>(sql`array_agg(distinct ${changes.formerName})`, changes, ofRecord);
const lastName = lookUp(
  sql`nullif(${changes.name}, '')`,
  changes,
  eq(changes.recordId, recordId),
  desc(changes.sequence),
);
const about = sql<string | null>`coalesce(${presentName}, ${lastName})`;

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

export const auditResource = defineResource(auditRecords, {
  scope: auditScope,
  computed: () => ({
    actor: referenceTo(users, auditEntries.actorId),
    customer: referenceTo(customers, auditEntries.customerId),
    about,
    formerNames: sql<string[]>`coalesce(${formerNames}, '{}')`,
  }),
  keepsHistory: false,
  filterBy: {
    noun: (noun: string) => sql`starts_with(${action}, ${`${noun}.`})`,
    from: (day: string) => sql`${createdAt} >= ${startOf(sql`${day}::date`)}`,
    to: (day: string) => sql`${createdAt} < ${startOf(sql`${day}::date + 1`)}`,
  },
});
