import { eq, inArray, isNotNull, lte, ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { addDays } from '@contract/dates';
import type { Stage } from '@contract/lifecycles/assessments';
import { subscriptionLifecycle } from '@contract/lifecycles/subscriptions';
import { subscriptionRecords } from '@contract/records/subscriptions';
import { actsAs, SELLERS } from '@contract/roles';
import { BuyerSubscription, SellerSubscription, UnpricedSubscription } from '@contract/schemas/subscriptions';
import { subscriptionScope } from '../../access/sales';
import {
  ALL_ROWS,
  allOf,
  among,
  anyOf,
  countRows,
  jsonRows,
  lookUp,
  onlyWhere,
  referenceTo,
  someRow,
} from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { plans } from '../../schema/catalog';
import { customers, vendors } from '../../schema/companies';
import { instalments, orderItems, orders } from '../../schema/orders';
import { projects } from '../../schema/projects';
import { nextTermId, subscriptionLines as lines, subscriptions } from '../../schema/subscriptions';

const ofSubscription = eq(lines.subscriptionId, subscriptions.id);
const BEGUN: Stage[] = ['testing', 'draft', 'delivered', 'closed'];

function assessmentsIn(stages: Stage[]): SQL<number> {
  const isAtStage = someRow(
    assessments,
    allOf(eq(assessments.id, orderItems.assessmentId), inArray(assessments.stage, stages)),
  );
  return countRows(orderItems, allOf(eq(orderItems.lineId, lines.id), isAtStage));
}

const invoicedOn = lookUp(
  sql`case when every(${instalments.invoicedOn} is not null) then max(${instalments.invoicedOn}) end`,
  instalments,
  allOf(
    among(instalments.orderId, orders.id, eq(orders.subscriptionId, subscriptions.id)),
    ne(instalments.kind, 'credit'),
  ),
);

export const subscriptionResource = defineResource(subscriptionRecords, {
  scope: subscriptionScope,
  computed(actor) {
    // A vendor that took the customer over sees the dates of what was sold before, and no prices.
    const seesPrices = actor.accountType === 'vendor' ? eq(subscriptions.sellerId, actor.companyId) : ALL_ROWS;
    const price = (amount: SQLWrapper): SQL<number | null> => onlyWhere(seesPrices, amount);
    const total = (amount: SQLWrapper): SQL<number | null> =>
      price(lookUp(sql`coalesce(sum(${amount}), 0)`, lines, ofSubscription));
    return {
      customer: referenceTo(customers, subscriptions.customerId),
      sellerId: onlyWhere(seesPrices, subscriptions.sellerId),
      seller: onlyWhere(seesPrices, referenceTo(vendors, subscriptions.sellerId)),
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
          assessmentsUsed: assessmentsIn(BEGUN),
          assessmentsBooked: assessmentsIn(['scheduled']),
          assessmentsCancelled: assessmentsIn(['cancelled']),
          assessmentsLeft: assessmentsIn(['unscheduled', 'scheduled']),
          price: price(lines.resalePrice),
          wholesalePrice: price(lines.wholesalePrice),
        },
        // Free text is in the seller's own words.
        allOf(ofSubscription, anyOf(seesPrices, isNotNull(lines.serviceId))),
        lines.position,
      ),
      renewedById: nextTermId,
      quoteId: onlyWhere(seesPrices, subscriptions.quoteId),
      purchaseOrder: onlyWhere(seesPrices, subscriptions.purchaseOrder),
      cancelReason: onlyWhere(seesPrices, subscriptions.cancelReason),
      invoicedOn: onlyWhere(seesPrices, invoicedOn),
      isWithSeller: sql<boolean>`(${subscriptions.sellerId} = ${lookUp(customers.vendorId, customers, eq(customers.id, subscriptions.customerId))})`,
      total: total(lines.resalePrice),
      wholesaleTotal: total(lines.wholesalePrice),
    };
  },
  viewFor(actor) {
    if (actsAs(actor, ...SELLERS)) return SellerSubscription;
    return actor.accountType === 'customer' ? BuyerSubscription : UnpricedSubscription;
  },
  filterBy: {
    endsWithinDays: (days: number, { today }) =>
      allOf(
        eq(subscriptions.status, 'active'),
        lte(subscriptions.endsOn, addDays(today, days)),
        sql`${nextTermId} is null`,
      ),
  },
  can: ({ status, renewedById, isWithSeller }, actor) =>
    subscriptionLifecycle
      .open(status, actor)
      .filter((move) => !(move === 'renew' && renewedById) && !(move === 'change' && !isWithSeller)),
});
