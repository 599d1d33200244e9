import { eq } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import type { Actor } from '../platform/actor';
import type { Context } from '../platform/context';
import { theRow } from '../platform/database/sql';
import { users, type UserRow } from '../schema/users';
import { loadFirm } from './firm';

export function hasAccess(user: Pick<UserRow, 'status' | 'endsOn'>, today: CalendarDate): boolean {
  return user.status === 'active' && (user.endsOn === null || user.endsOn > today);
}

export function actorOf(user: UserRow, firmId: string, today: CalendarDate): Actor {
  const { id: userId, personId, name, accountType, roles, confirmed } = user;
  const companyId = user.vendorId ?? user.customerId ?? firmId;
  return { userId, personId, name, accountType, companyId, roles, confirmed, today };
}

/** A user as an actor outside their own request, such as in a job that must see only what they may. */
export async function loadActor({ db, actor }: Context, userId: string): Promise<Actor> {
  const user = theRow(await db.select().from(users).where(eq(users.id, userId)));
  return actorOf(user, (await loadFirm(db)).id, actor.today);
}
