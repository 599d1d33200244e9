import { eq, gte, inArray, isNotNull, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { CalendarDate } from '@contract/dates';
import { actsAs, holdsRole } from '@contract/roles';
import { handOverActionItems, openItemsOf } from '../../modules/action-items';
import { handOverProofreading } from '../../modules/assessments';
import { handOverBookings } from '../../modules/bookings';
import { handOverFindings, handOverRetests, isWaiting } from '../../modules/findings';
import { handOverPlaces } from '../../modules/projects';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { actionItems } from '../../schema/action-items';
import { assessments, bookings } from '../../schema/assessments';
import { findings } from '../../schema/findings';
import { teamMembers } from '../../schema/projects';
import { retests } from '../../schema/remediation';
import type { UserRow } from '../../schema/users';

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
  handOver: handOverPlaces,
};

const comingBookings: OpenWork = {
  noun: 'booking',
  table: bookings,
  goesTo: 'engineer',
  heldBy: (userId, today) =>
    allOf(eq(bookings.userId, userId), isNotNull(bookings.assessmentId), gte(bookings.endsOn, today)),
  handOver: handOverBookings,
};

const assignedFindings: OpenWork = {
  noun: 'assigned finding',
  table: findings,
  goesTo: 'engineer',
  heldBy: (userId) => allOf(eq(findings.assigneeId, userId), inArray(findings.status, ['open', 'retest-requested'])),
  handOver: handOverFindings,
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
  handOver: handOverProofreading,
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
