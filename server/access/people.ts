import { arrayOverlaps, eq, gt, isNotNull, isNull, ne, not, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import type { Role } from '@contract/roles';
import type { Reference } from '@contract/schemas/common';
import type { Context } from '../platform/context';
import { allOf, among, anyOf, lookUp, onlyWhere, referenceTo } from '../platform/database/sql';
import type { Mail } from '../platform/mail/template';
import { projectGrants, teamMembers } from '../schema/projects';
import { people, users } from '../schema/users';
import { brandingFor } from './firm';
import { mailTo } from './languages';

// Who stands towards one project today, as conditions on `users`. `standing.ts` asks the same of one person.

interface Place {
  projectId: string | SQLWrapper;
  customerId: string | SQLWrapper;
}

export const withRole = (...roles: Role[]): SQL => arrayOverlaps(users.roles, roles);

export function withAccessOn(day: CalendarDate): SQL {
  return allOf(eq(users.status, 'active'), anyOf(isNull(users.endsOn), gt(users.endsOn, day)));
}

export function engineersOf({ projectId }: Place, today: CalendarDate): SQL {
  const current = anyOf(isNull(teamMembers.endsOn), gt(teamMembers.endsOn, today));
  return allOf(
    withRole('engineer'),
    among(users.id, teamMembers.userId, allOf(eq(teamMembers.projectId, projectId), current)),
  );
}

export const teamOf = (place: Place, today: CalendarDate): SQL =>
  anyOf(withRole('manager', 'admin'), engineersOf(place, today));

/** The customer's confirmed admins, and its confirmed members who were granted the project. */
export function clientsOf({ projectId, customerId }: Place): SQL {
  return allOf(
    eq(users.customerId, customerId),
    eq(users.confirmed, true),
    anyOf(withRole('customer-admin'), among(users.id, projectGrants.userId, eq(projectGrants.projectId, projectId))),
  );
}

/** The user whom a row is assigned to, or null once they have lost its project. A locked account keeps its work. */
export function whileOnProject(userId: SQLWrapper, place: Place, today: CalendarDate): SQL<string | null> {
  const hasNotLeft = allOf(ne(users.status, 'removed'), anyOf(isNull(users.endsOn), gt(users.endsOn, today)));
  return lookUp(
    users.id,
    users,
    allOf(eq(users.id, userId), hasNotLeft, anyOf(teamOf(place, today), clientsOf(place))),
  );
}

/** `{id, name}` of that user. */
export const holderOf = (userId: SQLWrapper, place: Place, today: CalendarDate): SQL<Reference | null> =>
  onlyWhere(isNotNull(whileOnProject(userId, place, today)), referenceTo(users, userId));

/** For mail that only informs or reminds. Whatever says if one may test, or that something is at risk, goes without it. */
export const wantsProjectMail: SQL = among(users.personId, people.id, not(arrayOverlaps(people.mutedMail, ['work'])));

type Notice = Pick<Mail, 'subject' | 'paragraphs'> & { link: { label: string; path: string } };

/** Mails those users who have access today, each in their language and their company's branding. For jobs. */
export async function mailUsers(context: Context, who: SQL, write: () => Notice | Promise<Notice>): Promise<void> {
  const { db, actor, runtime } = context;
  const recipients = await db
    .select({ email: people.email, customerId: users.customerId, vendorId: users.vendorId })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .where(allOf(who, withAccessOn(actor.today)));
  for (const recipient of recipients)
    await mailTo(context, recipient, async () => {
      const { link, ...mail } = await write();
      const action = { label: link.label, url: runtime.config.publicUrl + link.path };
      return { ...mail, action, branding: await brandingFor(db, recipient) };
    });
}
