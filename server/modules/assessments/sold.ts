import { eq, ne } from 'drizzle-orm';
import { allOf, among, jsonRows, someRow } from '../../platform/database/sql';
import { assessments } from '../../schema/assessments';
import { orderItems } from '../../schema/orders';
import { subscriptionLines as lines, subscriptions } from '../../schema/subscriptions';

// What was sold for a row of `assessments`.

export const ofRound = eq(orderItems.assessmentId, assessments.id);
const paysForRound = among(lines.id, orderItems.lineId, ofRound);

export const soldServices = jsonRows(
  lines,
  { name: lines.name, days: lines.days, answers: lines.answers },
  paysForRound,
  lines.position,
);

/** Whether a subscription that was not cancelled pays for it. */
export const isPaidFor = someRow(
  lines,
  allOf(paysForRound, among(lines.subscriptionId, subscriptions.id, ne(subscriptions.status, 'cancelled'))),
);
