import { AWAY_KINDS } from '@contract/schemas/assessments';
import { eq, gte, isNotNull, lte, sql } from 'drizzle-orm';
import { assessmentLifecycle, type Stage } from '@contract/lifecycles/assessments';
import { bookingRecords } from '@contract/records/bookings';
import { actsAs } from '@contract/roles';
import { bookingScope } from '../../access/bookings';
import { ALL_ROWS, jsonObject, lookUp, NO_ROWS, onlyWhere, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments, bookings } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { quoteName, quotes } from '../../schema/quotes';
import { users } from '../../schema/users';

// A tentative booking gives way, so only it is marked. Two half days share a day.
const clashes = sql<boolean>`(select coalesce(sum(case when other.is_half_day and ${bookings.isHalfDay} then 1 else 2 end), 0) > 1
  from ${bookings} other where other.user_id = ${bookings.userId} and other.id <> ${bookings.id}
  and (other.kind <> 'tentative' or ${bookings.kind} = 'tentative')
  and other.starts_on <= ${bookings.endsOn} and other.ends_on >= ${bookings.startsOn})`;

const heldFor = sql`coalesce(${lookUp(
  jsonObject({ resource: sql`'quotes'`, id: quotes.id, name: quoteName }),
  quotes,
  eq(quotes.id, bookings.heldForQuoteId),
)}, ${lookUp(
  jsonObject({ resource: sql`'assessments'`, id: assessments.id, name: assessments.name }),
  assessments,
  eq(assessments.id, bookings.heldForRoundId),
)})`;

export const bookingResource = defineResource(bookingRecords, {
  scope: bookingScope,
  computed: (actor) => ({
    user: referenceTo(users, bookings.userId),
    assessment: referenceTo(assessments, bookings.assessmentId),
    // An engineer is not on the team of what they are only held for.
    customer: onlyWhere(
      actsAs(actor, 'manager') ? ALL_ROWS : isNotNull(bookings.assessmentId),
      referenceTo(customers, bookings.customerId),
    ),
    heldFor: onlyWhere(actsAs(actor, 'manager') ? ALL_ROWS : NO_ROWS, heldFor),
    clashes,
    stage: lookUp<Stage>(assessments.stage, assessments, eq(assessments.id, bookings.assessmentId)),
  }),
  filterBy: {
    from: (day: string) => gte(bookings.endsOn, day),
    to: (day: string) => lte(bookings.startsOn, day),
  },
  can({ kind, stage, startsOn, endsOn }, actor) {
    const isSettled = kind === 'testing' && !assessmentLifecycle.moves.schedule.from.includes(stage);
    if (isSettled || (!AWAY_KINDS.includes(kind) && !actsAs(actor, 'manager'))) return [];
    return startsOn < endsOn ? ['move', 'split', 'delete'] : ['move', 'delete'];
  },
});
