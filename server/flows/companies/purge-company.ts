import { eq, lte, sql } from 'drizzle-orm';
import { CompanyDetails } from '@contract/schemas/company';
import { worksFor } from '../../access/users';
import { erasePeople } from '../../modules/auth';
import { clauseResource } from '../../modules/clauses';
import { contactResource } from '../../modules/contacts';
import { customerResource } from '../../modules/customers';
import { deletionResource, keptDocumentResource } from '../../modules/deletions';
import { vendorResource } from '../../modules/vendors';
import type { Context, Work } from '../../platform/context';
import { allOf, rowsOf, theRow } from '../../platform/database/sql';
import { eraseHistory } from '../../platform/history/keeping';
import type { Routine } from '../../platform/jobs/job';
import { clauses } from '../../schema/clauses';
import { vendors } from '../../schema/companies';
import { contacts } from '../../schema/contacts';
import { deletions, type DeletionRow } from '../../schema/deletions';
import { users } from '../../schema/users';
import { removeUser } from '../people/remove-user';
import { signedBy, type Kept } from './keep-signed';
import { retireLogo } from './retire-logo';

/** Asks the database which tables name a customer's files, so that a new one cannot be forgotten. */
async function storedFilesOf({ db }: Context, customerId: string): Promise<string[]> {
  const columns = await rowsOf<{ table: string; column: string }>(
    db,
    sql`select table_name::text as table, file.column_name::text as column
        from information_schema.columns file join information_schema.columns owner using (table_schema, table_name)
        where table_schema = current_schema() and owner.column_name = 'customer_id' and file.column_name like '%storage_key'`,
  );
  const keys: string[][] = [];
  for (const { table, column } of columns) {
    const rows = await rowsOf<{ key: string | null }>(
      db,
      sql`select ${sql.identifier(column)} as key from ${sql.identifier(table)} where customer_id = ${customerId}`,
    );
    keys.push(rows.flatMap(({ key }) => key ?? []));
  }
  return keys.flat();
}

async function purgeRows(work: Work, deletion: DeletionRow, signed: Kept[]): Promise<void> {
  const { db } = work;
  const kept = signed.map((document) => ({ ...document, customerName: deletion.name }));
  await keptDocumentResource.insertAll(work, kept, 'created', { skipExisting: true });
  const members = await db.select().from(users).where(worksFor(deletion));
  if (deletion.customerId) await customerResource.remove(work, { id: deletion.customerId }, 'purged');
  if (deletion.vendorId) {
    for (const user of members) if (user.status !== 'removed') await removeUser(work, user);
    const isVendor = eq(vendors.id, deletion.vendorId);
    await retireLogo(work, theRow(await db.select().from(vendors).where(isVendor)).branding);
    const blank = Object.fromEntries(Object.keys(CompanyDetails.shape).map((field) => [field, '']));
    await clauseResource.removeAll(work, eq(clauses.vendorId, deletion.vendorId));
    await vendorResource.saveAll(work, isVendor, { ...blank, branding: {} }, 'purged');
    await contactResource.removeAll(work, eq(contacts.vendorId, deletion.vendorId));
    await deletionResource.save(work, deletion, { isPurged: true }, 'purged');
  }
  await erasePeople(
    work,
    members.map(({ personId }) => personId),
  );
  await eraseHistory(work, (deletion.customerId ?? deletion.vendorId) as string);
}

export async function purge(context: Context, deletion: DeletionRow): Promise<void> {
  const { customerId } = deletion;
  const signed = customerId ? await signedBy(context, customerId) : [];
  const kept = new Set(signed.flatMap(({ storageKey, paperStorageKey }) => [storageKey, paperStorageKey]));
  // Files go first: if the process dies in between, the rows are still there to say which are left.
  for (const key of customerId ? await storedFilesOf(context, customerId) : [])
    if (!kept.has(key)) await context.runtime.files.remove(key);
  await context.transact((work) => purgeRows(work, deletion, signed));
}

export const purgeDeletedCompanies: Routine = {
  name: 'purge-deleted-companies',
  async run(context) {
    const isDue = allOf(lte(deletions.purgeOn, context.actor.today), eq(deletions.isPurged, false));
    for (const deletion of await context.db.select().from(deletions).where(isDue)) await purge(context, deletion);
  },
};
