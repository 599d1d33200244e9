import { eq, gte, lte, sql } from 'drizzle-orm';
import { assessmentLifecycle, type Stage } from '@contract/lifecycles/assessments';
import { actsAs, TEAM } from '@contract/roles';
import { Booking } from '@contract/schemas/bookings';
import { CalendarDate } from '@contract/schemas/common';
import { bookingScope } from '../../access/bookings';
import { lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments, bookings } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';

const clashes = sql<boolean>`exists (select from ${bookings} other where other.user_id = ${bookings.userId}
  and other.id <> ${bookings.id} and other.starts_on <= ${bookings.endsOn} and other.ends_on >= ${bookings.startsOn})`;

export const bookingResource = defineResource({
  name: 'booking',
  plural: 'bookings',
  scope: bookingScope,
  readers: TEAM,
  computed: () => ({
    user: referenceTo(users, bookings.userId),
    assessment: referenceTo(assessments, bookings.assessmentId),
    customer: referenceTo(customers, bookings.customerId),
    clashes,
    stage: lookUp<Stage>(assessments.stage, assessments, eq(assessments.id, bookings.assessmentId)),
  }),
  views: [Booking],
  filters: ['userId', 'assessmentId', 'kind', 'clashes'],
  namedFilters: {
    from: { value: CalendarDate, where: (day: string) => gte(bookings.endsOn, day) },
    to: { value: CalendarDate, where: (day: string) => lte(bookings.startsOn, day) },
  },
  sort: ['startsOn', 'user'],
  can({ kind, stage, startsOn, endsOn }, actor) {
    const isSettled = kind === 'testing' && !assessmentLifecycle.moves.schedule.from.includes(stage);
    if (isSettled || (kind !== 'leave' && !actsAs(actor, 'manager'))) return [];
    return startsOn < endsOn ? ['move', 'split', 'delete'] : ['move', 'delete'];
  },
});
