import { eq, isNull } from 'drizzle-orm';
import { actsAs } from '@contract/roles';
import { ALL_ROWS, allOf, among, anyOf } from '../platform/database/sql';
import { assessments, bookings } from '../schema/assessments';
import { defineOwnedScope } from './deletions';
import { isEngineerOn } from './standing';

/** An engineer sees their own, but not those of a project that they have left. */
export const bookingScope = defineOwnedScope('booking', bookings, (actor) => {
  if (actsAs(actor, 'manager')) return ALL_ROWS;
  const onTheirProject = among(bookings.assessmentId, assessments.id, isEngineerOn(actor, assessments.projectId));
  return allOf(eq(bookings.userId, actor.userId), anyOf(isNull(bookings.assessmentId), onTheirProject));
});
