import { eq, gt, inArray, isNull, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Role } from '@contract/roles';
import type { Context } from '../platform/context';
import { allOf, anyOf } from '../platform/database/sql';
import { customers, type CustomerRow } from '../schema/companies';
import { people, users } from '../schema/users';
import { customerScope } from './companies';

// Who is mailed about a sale. Each is a condition on users.

const holds = (role: Role): SQL => sql`${role} = any(${users.roles})`;

/** Those who are only invited count: a quote is often why they were. */
export const adminsOf = (customerId: string | SQLWrapper): SQL =>
  allOf(eq(users.customerId, customerId), holds('customer-admin'), inArray(users.status, ['invited', 'active']));

/** Those who can convert a quote: the partner's admins, or sales for a direct customer. */
export const sellersOf = ({ id, isHouse }: { id: string; isHouse: boolean }): SQL =>
  isHouse ? staffFor('sales') : allOf(eq(users.status, 'active'), eq(users.vendorId, id), holds('vendor-admin'));

export const FIRM_ADMINS = allOf(eq(users.status, 'active'), holds('admin'));

/** In a firm where nobody holds the role, its admins do that work. */
export const staffFor = (role: Role): SQL =>
  allOf(
    eq(users.status, 'active'),
    anyOf(
      holds(role),
      allOf(
        holds('admin'),
        sql`not exists (select from ${users} other where other.status = 'active' and ${role} = any(other.roles))`,
      ),
    ),
  );

export async function addressesOf({ db, actor }: Context, who: SQL): Promise<string[]> {
  const rows = await db
    .selectDistinct({ email: people.email })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .where(allOf(who, anyOf(isNull(users.endsOn), gt(users.endsOn, actor.today))));
  return rows.map(({ email }) => email);
}

/** None if it was deleted while the mail waited. */
export async function customerToMail({ db, actor }: Context, id: string): Promise<CustomerRow | undefined> {
  return (
    await db
      .select()
      .from(customers)
      .where(allOf(eq(customers.id, id), customerScope.where(actor)))
  )[0];
}
