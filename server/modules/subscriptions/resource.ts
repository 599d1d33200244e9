import { eq, inArray, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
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
import { projects } from '../../schema/projects';
import { subscriptionLines as lines, subscriptions } from '../../schema/subscriptions';

const ofSubscription = eq(lines.subscriptionId, subscriptions.id);
const hasBegun = inArray(assessments.stage, ['testing', 'draft', 'delivered', 'closed']);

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
          assessmentsUsed: countRows(assessments, allOf(eq(assessments.subscriptionLineId, lines.id), hasBegun)),
          price: price(lines.resalePrice),
          wholesalePrice: price(lines.wholesalePrice),
        },
        ofSubscription,
        lines.position,
      ),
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
});
