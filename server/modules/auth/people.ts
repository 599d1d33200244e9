import { eq, ne, sql } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { hasAccess } from '../../access/actors';
import type { Context, Work } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { changedFields } from '../../platform/resource/writer';
import { lastSignInOfUser, links, people, sessions, users, type PersonRow, type UserRow } from '../../schema/users';
import { eraseFactors } from './factors';
import { forgetDevices } from './known-devices';
import { belongsOnHost } from './partner-host';
import { takesPassword } from './sso/rules';

export async function loadPerson({ db }: Context, id: string): Promise<PersonRow> {
  return theRow(await db.select().from(people).where(eq(people.id, id)));
}

export async function findPerson({ db }: Context, email: string): Promise<PersonRow | undefined> {
  return (await db.select().from(people).where(eq(people.email, email)))[0];
}

/** Holds off every other change to this person's sign-in until the transaction ends. */
export async function lockPerson({ db }: Work, id: string): Promise<PersonRow> {
  return theRow(await db.select().from(people).where(eq(people.id, id)).for('no key update'));
}

/** A password takes long enough to check for a reset or a lockdown to happen meanwhile. */
export async function isUnchanged(work: Work, person: PersonRow): Promise<boolean> {
  const now = await lockPerson(work, person.id);
  return now.passwordHash === person.passwordHash && !now.isLockedDown;
}

/** Writes the changes and records `person.action`. */
export async function savePerson(
  work: Work,
  person: PersonRow,
  changes: Partial<PersonRow>,
  action: string,
): Promise<void> {
  await work.db
    .update(people)
    .set({ ...changes, version: sql`version + 1` })
    .where(eq(people.id, person.id));
  await work.record(`person.${action}`, person, changedFields(person, changes));
}

/** The one used last comes first. */
export function membershipsOf({ db }: Context, personId: string): Promise<UserRow[]> {
  return db
    .select()
    .from(users)
    .where(eq(users.personId, personId))
    .orderBy(sql`${lastSignInOfUser} desc nulls last`, users.createdAt);
}

/** The membership that a person's password signs in as. */
export async function usualUser(
  context: Context,
  personId: string,
  request?: FastifyRequest,
): Promise<UserRow | undefined> {
  for (const user of await membershipsOf(context, personId))
    if (
      hasAccess(user, context.actor.today) &&
      (await takesPassword(context, user)) &&
      (!request || (await belongsOnHost(context, request, user)))
    )
      return user;
  return undefined;
}

export async function activeUser(context: Context, personId: string, userId: string): Promise<UserRow | undefined> {
  return (await membershipsOf(context, personId)).find(
    (user) => user.id === userId && hasAccess(user, context.actor.today),
  );
}

/** Of those people who no longer belong to any company, keeps only an id. */
export async function erasePeople(work: Work, personIds: string[]): Promise<void> {
  for (const id of new Set(personIds)) {
    const person = await lockPerson(work, id);
    if (await work.db.$count(users, allOf(eq(users.personId, id), ne(users.status, 'removed')))) continue;
    for (const held of [links, sessions]) await work.db.delete(held).where(eq(held.personId, id));
    await forgetDevices(work, id);
    await eraseFactors(work, id);
    const blank = {
      passwordHash: null,
      formerPasswordHashes: [],
      pendingEmail: null,
      previousEmail: null,
      pictureKey: null,
      ...{ timeZone: null, language: null, browserLanguage: null },
    };
    await savePerson(work, person, { ...blank, recoveryCodeHashes: [], email: `${id}@deleted.invalid` }, 'erased');
    if (person.pictureKey) await work.runtime.files.remove(person.pictureKey);
  }
}
