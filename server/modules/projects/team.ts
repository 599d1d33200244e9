import { eq, gte, inArray, isNull, lte, type SQL } from 'drizzle-orm';
import { formatDate, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import type { TeamPlace } from '@contract/schemas/projects';
import { projectScope } from '../../access/projects';
import { userScope } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { invalid, notFound } from '../../platform/errors';
import { assessments, bookings } from '../../schema/assessments';
import { teamMembers, type ProjectRow } from '../../schema/projects';
import { users } from '../../schema/users';

/** Someone who is on the team already keeps their end date. */
export async function joinTeam(work: Work, project: ProjectRow, userIds: string[]): Promise<void> {
  if (userIds.length === 0) return;
  const places = userIds.map((userId) => ({ projectId: project.id, customerId: project.customerId, userId }));
  const joined = await work.db.insert(teamMembers).values(places).onConflictDoNothing().returning();
  if (joined.length > 0) await work.record('project.team-changed', project);
}

/** Names those whose place on the team runs out by this day. */
export async function placeWarnings(
  { db }: Context,
  projectId: string,
  userIds: string[],
  day: CalendarDate,
): Promise<string[]> {
  const ending = await db
    .select({ name: users.name, endsOn: teamMembers.endsOn })
    .from(teamMembers)
    .innerJoin(users, eq(users.id, teamMembers.userId))
    .where(allOf(eq(teamMembers.projectId, projectId), inArray(users.id, userIds), lte(teamMembers.endsOn, day)));
  return ending.map(({ name, endsOn }) =>
    t("{name} is off this project's team from {endsOn}.", { name, endsOn: formatDate(endsOn ?? day) }),
  );
}

/** Names those who are replaced in a test, and whose place on the team has no end. */
export async function stayWarnings({ db }: Context, projectId: string, userIds: string[]): Promise<string[]> {
  const staying = await db
    .select({ name: users.name })
    .from(teamMembers)
    .innerJoin(users, eq(users.id, teamMembers.userId))
    .where(allOf(eq(teamMembers.projectId, projectId), inArray(users.id, userIds), isNull(teamMembers.endsOn)));
  return staying.map(({ name }) =>
    t('{name} keeps access to the project until you remove them on its Team tab.', { name }),
  );
}

/** Records the change, and warns if it leaves the person booked for days on which they cannot open the project. */
async function noteChange(
  work: Work,
  project: ProjectRow,
  userId: string,
  leavesOn: CalendarDate | null,
): Promise<string[]> {
  await work.record('project.team-changed', project);
  // The project may have just left their scope, so their open pages hear of it through their own record.
  await work.record('user.team-changed', { id: userId });
  if (!leavesOn) return [];
  const stranded = allOf(
    eq(bookings.userId, userId),
    gte(bookings.endsOn, leavesOn > work.actor.today ? leavesOn : work.actor.today),
    among(bookings.assessmentId, assessments.id, eq(assessments.projectId, project.id)),
  );
  if (!(await work.db.$count(bookings, stranded))) return [];
  const { name } = await userScope.load(work, userId);
  return [t('{name} is still booked for this project after leaving it. Move those days in the calendar.', { name })];
}

/** Adds an engineer, or changes their end date. Returns the warnings. */
export async function setPlace(work: Work, projectId: string, { userId, endsOn }: TeamPlace): Promise<string[]> {
  const project = await projectScope.lock(work, projectId);
  const user = await userScope.load(work, userId);
  if (!holdsRole(user, 'engineer') || user.status === 'removed')
    throw invalid({ userId: t("{user} is not one of the firm's engineers.", { user: user.name }) });
  await work.db
    .insert(teamMembers)
    .values({ projectId, customerId: project.customerId, userId, endsOn })
    .onConflictDoUpdate({ target: [teamMembers.projectId, teamMembers.userId], set: { endsOn } });
  return noteChange(work, project, userId, endsOn);
}

export async function leaveTeam(work: Work, projectId: string, userId: string): Promise<string[]> {
  const project = await projectScope.lock(work, projectId);
  const place: SQL = allOf(eq(teamMembers.projectId, projectId), eq(teamMembers.userId, userId));
  if ((await work.db.delete(teamMembers).where(place).returning()).length === 0) throw notFound('team member');
  return noteChange(work, project, userId, work.actor.today);
}

export async function handOverPlaces(work: Work, held: SQL, successorId: string | null): Promise<void> {
  for (const { projectId, endsOn } of await work.db.delete(teamMembers).where(held).returning()) {
    const project = await projectScope.load(work, projectId);
    const isCurrent = endsOn === null || endsOn > work.actor.today;
    if (successorId && isCurrent) await joinTeam(work, project, [successorId]);
    await work.record('project.team-changed', project);
  }
}
