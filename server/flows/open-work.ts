import { eq, gte, inArray, isNotNull, lt, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { addDays, type CalendarDate } from '@contract/dates';
import { actsAs, holdsRole } from '@contract/roles';
import { projectScope } from '../access/projects';
import { handOverActionItems, openItemsOf } from '../modules/action-items';
import { assessmentResource } from '../modules/assessments';
import { findingResource, handOverRetests, isWaiting } from '../modules/findings';
import { joinTeam } from '../modules/projects';
import type { Work } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { actionItems } from '../schema/action-items';
import { assessments, bookings } from '../schema/assessments';
import { findings } from '../schema/findings';
import { teamMembers } from '../schema/projects';
import { retests } from '../schema/remediation';
import type { UserRow } from '../schema/users';

/** One kind of work that must find a new owner when a member of staff leaves. */
export interface OpenWork {
  /** In the singular. */
  noun: string;
  table: PgTable;
  heldBy(userId: string, today: CalendarDate): SQL;
  /** Who can take it over: engineers, or those who may proofread. */
  goesTo: 'engineer' | 'proofreader';
  /** With no successor, the work is left unassigned. */
  handOver(work: Work, held: SQL, successorId: string | null): Promise<void>;
}

export function canTakeOver(user: UserRow, goesTo: OpenWork['goesTo']): boolean {
  return goesTo === 'engineer' ? holdsRole(user, 'engineer') : actsAs(user, 'proofreader', 'manager');
}

const teamPlaces: OpenWork = {
  noun: 'project team',
  table: teamMembers,
  goesTo: 'engineer',
  heldBy: (userId) => eq(teamMembers.userId, userId),
  async handOver(work, held, successorId) {
    for (const { projectId, endsOn } of await work.db.delete(teamMembers).where(held).returning()) {
      const project = await projectScope.load(work, projectId);
      const isCurrent = endsOn === null || endsOn > work.actor.today;
      if (successorId && isCurrent) await joinTeam(work, project, [successorId]);
      await work.record('project.team-changed', project);
    }
  },
};

const comingBookings: OpenWork = {
  noun: 'booking',
  table: bookings,
  goesTo: 'engineer',
  heldBy: (userId, today) =>
    allOf(eq(bookings.userId, userId), isNotNull(bookings.assessmentId), gte(bookings.endsOn, today)),
  async handOver(work, held, successorId) {
    const { db, actor, now } = work;
    const coming = await db.select().from(bookings).where(held);
    // The days already worked stay with whoever worked them.
    await db
      .update(bookings)
      .set({ endsOn: addDays(actor.today, -1) })
      .where(allOf(held, lt(bookings.startsOn, actor.today)));
    await db.delete(bookings).where(held);
    if (!successorId) return;
    for (const booking of coming) {
      const same = allOf(
        eq(bookings.userId, successorId),
        eq(bookings.assessmentId, booking.assessmentId as string),
        eq(bookings.kind, booking.kind),
      );
      if (await db.$count(bookings, allOf(same, gte(bookings.endsOn, booking.endsOn)))) continue;
      const startsOn = booking.startsOn > actor.today ? booking.startsOn : actor.today;
      await db.insert(bookings).values({ ...booking, id: undefined, startsOn, userId: successorId, createdAt: now });
    }
  },
};

const assignedFindings: OpenWork = {
  noun: 'assigned finding',
  table: findings,
  goesTo: 'engineer',
  heldBy: (userId) => allOf(eq(findings.assigneeId, userId), inArray(findings.status, ['open', 'retest-requested'])),
  async handOver(work, held, assigneeId) {
    for (const finding of await work.db.select().from(findings).where(held))
      await findingResource.save(work, finding, { assigneeId }, 'handed-over');
  },
};

const proofreading: OpenWork = {
  noun: 'proofreading task',
  table: assessments,
  goesTo: 'proofreader',
  heldBy: (userId) =>
    allOf(
      eq(assessments.proofreaderId, userId),
      inArray(assessments.stage, ['unscheduled', 'scheduled', 'testing', 'draft']),
    ),
  async handOver(work, held, proofreaderId) {
    for (const assessment of await work.db.select().from(assessments).where(held))
      await assessmentResource.save(work, assessment, { proofreaderId }, 'handed-over');
  },
};

const ownedActionItems: OpenWork = {
  noun: 'action item',
  table: actionItems,
  goesTo: 'engineer',
  heldBy: openItemsOf,
  handOver: handOverActionItems,
};

const waitingRetests: OpenWork = {
  noun: 'retest',
  table: retests,
  goesTo: 'engineer',
  heldBy: (userId) => allOf(eq(retests.engineerId, userId), isWaiting),
  handOver: handOverRetests,
};

/** A noun that is assigned to users takes a line here. */
export const OPEN_WORK: OpenWork[] = [
  teamPlaces,
  comingBookings,
  assignedFindings,
  waitingRetests,
  ownedActionItems,
  proofreading,
];
