import { eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { Buyer } from '@contract/schemas/orders';
import { contactDetail } from '../../access/contacts';
import { isNotDeleted } from '../../access/deletions';
import { allOf, jsonObject, lookUp } from '../../platform/database/sql';
import { customers, vendors } from '../../schema/companies';
import { orders } from '../../schema/orders';

const detailsOf = (company: typeof customers | typeof vendors): SQL<Buyer> =>
  jsonObject({
    billTo: sql`coalesce(nullif(${company.legalName}, ''), ${company.name})`,
    billingAddress: company.address,
    billingEmail: sql`coalesce(${contactDetail(company.id, 'billing', 'email')}, nullif(${company.billingEmail}, ''), ${company.contactEmail})`,
    taxId: company.taxId,
  });

/** Whom the firm bills for a sale, by today's details. Null once that company is deleted. */
export function buyerToday(sellerId: SQLWrapper, customerId: SQLWrapper): SQL<Buyer | null> {
  const isCustomer = allOf(eq(customers.id, customerId), isNotDeleted('customerId', customers.id));
  return lookUp(
    sql`case when ${vendors.isHouse} then ${lookUp(detailsOf(customers), customers, isCustomer)} else ${detailsOf(vendors)} end`,
    vendors,
    allOf(eq(vendors.id, sellerId), isNotDeleted('vendorId', vendors.id)),
  );
}

/** Whom the next invoice for a row of `orders` goes to. */
export const buyerToBill = sql<Buyer>`coalesce(${buyerToday(orders.sellerId, orders.customerId)}, ${orders.buyer})`;

export const fieldsOfBuyer = (buyer: SQL): Record<keyof Buyer, SQL<string>> =>
  Object.fromEntries(
    Object.keys(Buyer.shape).map((field) => [field, sql`(${buyer} ->> ${sql.raw(`'${field}'`)})`]),
  ) as Record<keyof Buyer, SQL<string>>;
