import { eq, lte, sql } from 'drizzle-orm';
import { CompanyDetails } from '@contract/schemas/company';
import { worksFor } from '../access/users';
import { erasePeople } from '../modules/auth';
import type { Context, Work } from '../platform/context';
import { allOf } from '../platform/database/sql';
import type { Routine } from '../platform/jobs/job';
import { customers, vendors } from '../schema/companies';
import { deletions, type DeletionRow } from '../schema/deletions';
import { users } from '../schema/users';
import { removeUser } from './remove-user';

/** Asks the database which tables name a customer's files, so that a new one cannot be forgotten. */
async function storedFilesOf({ db }: Context, customerId: string): Promise<string[]> {
  const tables = await db
    .select({ name: sql<string>`table_name::text` })
    .from(sql`information_schema.columns`)
    .where(sql`table_schema = current_schema() and column_name in ('customer_id', 'storage_key')`)
    .groupBy(sql`table_name`)
    .having(sql`count(*) = 2`);
  const keys: string[][] = [];
  for (const { name } of tables) {
    const rows = await db
      .select({ key: sql<string>`storage_key` })
      .from(sql`${sql.identifier(name)}`)
      .where(sql`customer_id = ${customerId} and storage_key is not null`);
    keys.push(rows.map(({ key }) => key));
  }
  return keys.flat();
}

async function purgeRows(work: Work, deletion: DeletionRow): Promise<void> {
  const { db } = work;
  const members = await db.select().from(users).where(worksFor(deletion));
  if (deletion.customerId) await db.delete(customers).where(eq(customers.id, deletion.customerId));
  if (deletion.vendorId) {
    for (const user of members) if (user.status !== 'removed') await removeUser(work, user);
    const blank = Object.fromEntries(Object.keys(CompanyDetails.shape).map((field) => [field, '']));
    await db
      .update(vendors)
      .set({ ...blank, branding: {} })
      .where(eq(vendors.id, deletion.vendorId));
    await db.update(deletions).set({ isPurged: true }).where(eq(deletions.id, deletion.id));
  }
  await erasePeople(
    work,
    members.map(({ personId }) => personId),
  );
  await work.record(`${deletion.accountType}.purged`, { id: (deletion.customerId ?? deletion.vendorId) as string });
}

export const purgeDeletedCompanies: Routine = {
  name: 'purge-deleted-companies',
  async run(context) {
    const isDue = allOf(lte(deletions.purgeOn, context.actor.today), eq(deletions.isPurged, false));
    for (const deletion of await context.db.select().from(deletions).where(isDue)) {
      // Files go first: if the process dies in between, the rows are still there to say which are left.
      for (const key of deletion.customerId ? await storedFilesOf(context, deletion.customerId) : [])
        await context.runtime.files.remove(key);
      await context.transact((work) => purgeRows(work, deletion));
    }
  },
};
