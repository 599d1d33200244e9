import { eq, inArray, lte, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { z } from 'zod';
import { addDays } from '@contract/dates';
import type { Stage } from '@contract/lifecycles/assessments';
import { subscriptionLifecycle } from '@contract/lifecycles/subscriptions';
import { actsAs, SELLERS } from '@contract/roles';
import { BuyerSubscription, SellerSubscription, UnpricedSubscription } from '@contract/schemas/subscriptions';
import { SALES_READERS, subscriptionScope } from '../../access/sales';
import {
  ALL_ROWS,
  allOf,
  among,
  countRows,
  jsonRows,
  lookUp,
  onlyWhere,
  referenceTo,
} from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { plans } from '../../schema/catalogue';
import { customers, vendors } from '../../schema/companies';
import { orders } from '../../schema/orders';
import { projects } from '../../schema/projects';
import { subscriptionLines as lines, subscriptions } from '../../schema/subscriptions';

const ofSubscription = eq(lines.subscriptionId, subscriptions.id);
const BEGUN: Stage[] = ['testing', 'draft', 'delivered', 'closed'];

export const renewedBy = sql<
  string | null
>`(select later.id from ${subscriptions} later where later.renews_id = ${subscriptions.id})`;

/** Grouped lines share assessments, of which a line that bought fewer counts only the first. */
function assessmentsIn(stages: Stage[]): SQL<number> {
  const isPaidByLine = eq(assessments.subscriptionLineId, sql`coalesce(${lines.leadLineId}, ${lines.id})`);
  return sql`least(${countRows(assessments, allOf(isPaidByLine, inArray(assessments.stage, stages)))}, ${lines.assessmentsPerTerm})`;
}
const used = assessmentsIn(BEGUN);
const invoicedOn = lookUp(
  sql`case when every(${orders.invoicedOn} is not null) then max(${orders.invoicedOn}) end`,
  orders,
  eq(orders.subscriptionId, subscriptions.id),
);

export const subscriptionResource = defineResource({
  name: 'subscription',
  plural: 'subscriptions',
  scope: subscriptionScope,
  readers: SALES_READERS,
  computed(actor) {
    // A vendor that took the customer over sees the dates of what was sold before, and no prices.
    const seesPrices = actor.accountType === 'vendor' ? eq(subscriptions.sellerId, actor.companyId) : ALL_ROWS;
    const price = (amount: SQLWrapper): SQL<number | null> => onlyWhere(seesPrices, amount);
    const total = (amount: SQLWrapper): SQL<number | null> =>
      price(lookUp(sql`coalesce(sum(${amount}), 0)`, lines, ofSubscription));
    return {
      customer: referenceTo(customers, subscriptions.customerId),
      seller: referenceTo(vendors, subscriptions.sellerId),
      plan: referenceTo(plans, subscriptions.planId),
      projects: jsonRows(
        projects,
        { id: projects.id, name: projects.name },
        among(projects.id, lines.projectId, ofSubscription),
        projects.name,
      ),
      lines: jsonRows(
        lines,
        {
          id: lines.id,
          name: lines.name,
          projectId: lines.projectId,
          project: referenceTo(projects, lines.projectId),
          days: lines.days,
          assessmentsPerTerm: lines.assessmentsPerTerm,
          assessmentsUsed: used,
          assessmentsBooked: sql`${assessmentsIn([...BEGUN, 'scheduled'])} - ${used}`,
          assessmentsLeft: sql`${lines.assessmentsPerTerm} - ${used}`,
          price: price(lines.resalePrice),
          wholesalePrice: price(lines.wholesalePrice),
        },
        ofSubscription,
        lines.position,
      ),
      renewedById: renewedBy,
      quoteId: onlyWhere(seesPrices, subscriptions.quoteId),
      purchaseOrder: onlyWhere(seesPrices, subscriptions.purchaseOrder),
      cancelReason: onlyWhere(seesPrices, subscriptions.cancelReason),
      invoicedOn: onlyWhere(seesPrices, invoicedOn),
      isWithSeller: sql<boolean>`(${subscriptions.sellerId} = ${lookUp(customers.vendorId, customers, eq(customers.id, subscriptions.customerId))})`,
      total: total(lines.resalePrice),
      wholesaleTotal: total(lines.wholesalePrice),
    };
  },
  views: [UnpricedSubscription, BuyerSubscription, SellerSubscription],
  viewFor(actor) {
    if (actsAs(actor, ...SELLERS)) return SellerSubscription;
    return actor.accountType === 'customer' ? BuyerSubscription : UnpricedSubscription;
  },
  search: ['name', 'customer'],
  filters: ['status', 'customerId', 'sellerId'],
  sort: ['endsOn', 'name', 'customer', 'status', 'startsOn', 'total'],
  namedFilters: {
    endsWithinDays: {
      value: z.coerce.number().int().min(0).max(3650),
      where: (days: number, { today }) =>
        allOf(
          eq(subscriptions.status, 'active'),
          lte(subscriptions.endsOn, addDays(today, days)),
          sql`${renewedBy} is null`,
        ),
    },
  },
  can: ({ status, renewedById, isWithSeller }, actor) =>
    subscriptionLifecycle
      .open(status, actor)
      .filter((move) => !(move === 'renew' && renewedById) && !(move === 'change' && !isWithSeller)),
});
