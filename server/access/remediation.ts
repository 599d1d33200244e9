import { eq, not, type SQL } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import { allOf, among, anyOf } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { customers } from '../schema/companies';
import type { FindingRow } from '../schema/findings';
import { alerts, findingComments, retests } from '../schema/remediation';
import { users } from '../schema/users';
import { defineOwnedScope } from './deletions';
import { findingScope } from './findings';
import { clientsOf, teamOf, withAccessOn } from './people';
import { isInsider } from './projects';
import { isConfirmedClientOf, isOnTeam } from './standing';

export const retestScope = defineOwnedScope('retest', retests, (actor) => isInsider(actor, retests));

export const commentScope = defineOwnedScope('comment', findingComments, (actor) =>
  anyOf(
    isOnTeam(actor, findingComments.projectId),
    allOf(not(findingComments.internal), isConfirmedClientOf(actor, findingComments)),
  ),
);

/** An alert leaves the inbox with the access to its finding. */
export const alertScope = defineScope('alert', alerts, (actor) =>
  allOf(eq(alerts.userId, actor.userId), findingScope.holds(actor, alerts.findingId)),
);

/** The users who work on a finding today: its team, and once it is published the customer's people. */
export function participantsOf(finding: FindingRow, today: CalendarDate): SQL {
  return allOf(withAccessOn(today), anyOf(teamOf(finding, today), finding.publishedAt !== null && clientsOf(finding)));
}

/** Those, and the partner's users while results are shared with them. */
export function readersOf(finding: FindingRow, today: CalendarDate): SQL {
  const sharing = allOf(eq(customers.id, finding.customerId), eq(customers.shareResults, true));
  return anyOf(
    participantsOf(finding, today),
    finding.publishedAt !== null && allOf(withAccessOn(today), among(users.vendorId, customers.vendorId, sharing)),
  );
}
