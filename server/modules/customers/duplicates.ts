import { t } from '@contract/i18n';
import type { LikelyDuplicate } from '@contract/schemas/merging';
import { eq, ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { customerScope } from '../../access/companies';
import type { Context } from '../../platform/context';
import { allOf, anyOf, countRows, jsonObject, referenceTo, selectable } from '../../platform/database/sql';
import { customers, vendors } from '../../schema/companies';
import { projects } from '../../schema/projects';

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
    const which = each.status === 'archived' ? t('an archived customer') : t('a customer');
    return each.sameName
      ? t('“{each}” is already {which}, with much the same name.', { each: each.name, which })
      : t('“{each}” is already {which}, with the same website.', { each: each.name, which });
  });
}

const MOST_PAIRS = 200;

/** The one with more work is proposed to stay, and else the older. */
export async function likelyDuplicates({ db, actor }: Context): Promise<LikelyDuplicate[]> {
  const { id, name, website, taxId, vendorId } = customers;
  const projectCount = selectable(countRows(projects, eq(projects.customerId, id)));
  const signs = {
    [t('Much the same name')]: nameKey(name),
    [t('The same website')]: hostOf(website),
    [t('The same tax ID')]: sql`nullif(regexp_replace(upper(${taxId}), '[^[:alnum:]]', '', 'g'), '')`,
  };
  const rows = await db
    .select({
      id,
      name,
      vendor: selectable(referenceTo(vendors, vendorId)),
      projectCount,
      signs: jsonObject<Record<string, string | null>>(signs),
    })
    .from(customers)
    .where(customerScope.where(actor))
    .orderBy(customers.createdAt, id);
  const firstWith = new Map<string, (typeof rows)[number]>();
  const pairs = new Map<string, LikelyDuplicate>();
  for (const going of rows.toSorted((one, other) => other.projectCount - one.projectCount)) {
    for (const reason of Object.keys(signs).filter((sign) => going.signs[sign])) {
      const key = `${reason} ${going.signs[reason]}`;
      const staying = firstWith.get(key);
      if (!staying) firstWith.set(key, going);
      else if (!pairs.has(going.id + staying.id)) pairs.set(going.id + staying.id, { staying, going, reason });
    }
  }
  return [...pairs.values()].slice(0, MOST_PAIRS);
}
