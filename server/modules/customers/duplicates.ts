import { ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { customerScope } from '../../access/companies';
import type { Context } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { customers } from '../../schema/companies';

const FILLER = String.raw`\m(the|and|inc|incorporated|llc|llp|ltd|limited|plc|corp|corporation|co|company|gmbh|ag|sa|bv|pty)\M|[^[:alnum:]]`;
const HOST = String.raw`^(?:[a-z]+://)?(?:www\.)?([^/:?#\s]+)`;

/** "The Alder & Finch Bank, Inc." and "alder and finch bank" have one key. */
const nameKey = (name: SQLWrapper): SQL =>
  sql`nullif(regexp_replace(replace(fold(${name}), '.', ''), ${FILLER}, '', 'g'), '')`;
const hostOf = (website: SQLWrapper): SQL => sql`substring(lower(${website}) from ${HOST}::text)`;

/** Points out customers that the caller can see and that have much the same name, or the same website. */
export async function duplicateWarnings(
  { db, actor }: Context,
  { id, name = '', website = '' }: { id?: string; name?: string; website?: string },
): Promise<string[]> {
  const sameName = sql<boolean>`${nameKey(customers.name)} = ${nameKey(sql`${name}::text`)}`;
  const sameSite = sql`${hostOf(customers.website)} = ${hostOf(sql`${website}::text`)}`;
  const alike = await db
    .select({ name: customers.name, status: customers.status, sameName })
    .from(customers)
    .where(allOf(customerScope.where(actor), id !== undefined && ne(customers.id, id), anyOf(sameName, sameSite)))
    .orderBy(customers.name)
    .limit(3);
  return alike.map((each) => {
    const which = each.status === 'archived' ? 'an archived customer' : 'a customer';
    return `“${each.name}” is already ${which}, with ${each.sameName ? 'much the same name' : 'the same website'}.`;
  });
}
