import { eq, ne, type SQL } from 'drizzle-orm';
import { Email, Id } from '@contract/schemas/common';
import { userScope, worksFor } from '../../access/users';
import { reissueInvitation, revokeTokensOfUser, savePerson } from '../../modules/auth';
import { addUser, personWith, requireAnotherAdmin, userResource } from '../../modules/users';
import type { Work } from '../../platform/context';
import { allOf, NO_ROWS } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { directoryMembers, directoryUsers, type Described, type DirectoryRow } from '../../schema/directory';
import { people, users, type PersonRow, type UserRow } from '../../schema/users';
import { lockOut } from '../people/manage-users';
import { removeUser } from '../people/remove-user';
import { companyOf, LEAST_ROLE, noteUser } from './access';
import {
  badValue,
  changesIn,
  pageOf,
  schemaOf,
  taken,
  textIn,
  valuesIn,
  type Change,
  type ListQuery,
} from './protocol';

interface Member {
  user: UserRow;
  person: PersonRow;
  described: Described;
  isShutOut: boolean;
}
type Wanted = Partial<Described> & { active?: boolean };

export const isMemberOf = (directory: DirectoryRow): SQL =>
  allOf(worksFor(companyOf(directory)), ne(users.status, 'removed'));

/** Those who were invited by hand too, so that the directory takes them over and makes no twin. */
async function membersOf({ db }: Work, directory: DirectoryRow, which?: SQL): Promise<Member[]> {
  const rows = await db
    .select({ user: users, person: people, noted: directoryUsers })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .leftJoin(directoryUsers, eq(directoryUsers.userId, users.id))
    .where(allOf(isMemberOf(directory), which))
    .orderBy(users.createdAt, users.id);
  return rows.map(({ user, person, noted }) => ({
    ...{ user, person, isShutOut: noted?.isShutOut ?? false },
    described: noted?.described ?? { userName: person.email, email: person.email, displayName: user.name },
  }));
}

async function loadMember(work: Work, directory: DirectoryRow, id: string): Promise<Member> {
  const [member] = await membersOf(work, directory, Id.safeParse(id).success ? eq(users.id, id) : NO_ROWS);
  if (!member) throw notFound('user');
  return member;
}

function shown({ user, described, isShutOut }: Member): object {
  const { userName, externalId, displayName, givenName, familyName, email } = described;
  return {
    ...{ schemas: schemaOf('User'), id: user.id, userName, externalId, displayName },
    name: { formatted: user.name, givenName, familyName },
    emails: [{ value: email, type: 'work', primary: true }],
    active: user.status === 'invited' ? !isShutOut : user.status === 'active',
    meta: { resourceType: 'User', created: user.createdAt },
  };
}

const TEXTS: Record<string, keyof Described> = {
  ...{ username: 'userName', externalid: 'externalId', displayname: 'displayName' },
  ...{ 'name.givenname': 'givenName', 'name.familyname': 'familyName' },
};

/** What the portal has no place for, such as a title or Okta's password, is passed over. */
function applied(start: Wanted, changes: Change[]): Wanted {
  const wanted = { ...start };
  for (const change of changes) {
    const { op, path, value } = change;
    const field = Object.hasOwn(TEXTS, path) && TEXTS[path];
    if (field) wanted[field] = textIn(change);
    else if (op === 'remove' || value === null) continue;
    else if (path === 'name')
      Object.assign(
        wanted,
        applied(
          wanted,
          changesIn(value).map((part) => ({ ...part, path: `name.${part.path}` })),
        ),
      );
    else if (path === 'emails') wanted.email = valuesIn(value)[0] ?? wanted.email;
    else if (/^emails\[(type eq "work"|primary eq true)\]\.value$/.test(path)) wanted.email = textIn(change);
    else if (path === 'active') {
      // Entra ID sends "False".
      const word = JSON.stringify(value ?? '')
        .replaceAll('"', '')
        .toLowerCase();
      if (word !== 'true' && word !== 'false') throw badValue('active is true or false.');
      wanted.active = word === 'true';
    }
  }
  return wanted;
}

async function checked(
  work: Work,
  directory: DirectoryRow,
  { active: _active, ...wanted }: Wanted,
  ownId?: string,
): Promise<Described> {
  const { userName } = wanted;
  if (!userName) throw badValue('userName is required.');
  const email = Email.safeParse(wanted.email ?? userName).data;
  if (!email) throw badValue('Give an email address, in emails or as the userName.');
  const isTwin = ({ user, person, described }: Member): boolean =>
    user.id !== ownId && (described.userName.toLowerCase() === userName.toLowerCase() || person.email === email);
  if ((await membersOf(work, directory)).some(isTwin))
    throw taken('The company has a user with this userName or address.');
  return { ...wanted, userName, email };
}

const nameOf = ({ displayName, givenName, familyName, userName }: Described): string =>
  (displayName ?? ([givenName, familyName].filter(Boolean).join(' ') || userName)).slice(0, 200);

/** An invitation moves to the new address. A sign-in does once its new mailbox agrees, and only if it is this company's alone. */
async function readdress(work: Work, { user, person }: Member, email: string): Promise<void> {
  if (user.status === 'invited')
    return reissueInvitation(
      work,
      await userResource.save(work, user, { personId: await personWith(work, email) }, 'readdressed'),
    );
  if ((await work.db.$count(users, allOf(eq(users.personId, person.id), ne(users.status, 'removed')))) === 1)
    await savePerson(work, person, { pendingEmail: email }, 'address-change-requested');
}

/** Says whether it is now the directory that keeps them out. Even a last admin goes: the firm can let them back in. */
async function setActive(work: Work, { user: { id }, isShutOut }: Member, active?: boolean): Promise<boolean> {
  const user = await userScope.lock(work, id);
  if (active === false && user.status === 'active') await revokeTokensOfUser(work, (await lockOut(work, user)).id);
  else if (active === false && user.status === 'invited')
    await userResource.save(work, user, { endsOn: work.actor.today }, 'updated');
  else if (!active || !isShutOut) return isShutOut;
  else if (user.status === 'locked') await userResource.save(work, user, { status: 'active' }, 'unlocked');
  else if (user.status === 'invited')
    await reissueInvitation(work, await userResource.save(work, user, { endsOn: null }, 'updated'));
  return !active;
}

export const scimUsers = {
  async list(work: Work, directory: DirectoryRow, query: ListQuery): Promise<object> {
    const known = {
      id: ({ user }: Member) => [user.id],
      userName: ({ described }: Member) => [described.userName],
      externalId: ({ described }: Member) => [described.externalId],
      emails: ({ described }: Member) => [described.email],
    };
    return pageOf(await membersOf(work, directory), query, known, shown);
  },

  show: async (work: Work, directory: DirectoryRow, id: string): Promise<object> =>
    shown(await loadMember(work, directory, id)),

  async create(work: Work, directory: DirectoryRow, changes: Change[]): Promise<string> {
    const [wanted, company] = [applied({}, changes), companyOf(directory)];
    const described = await checked(work, directory, wanted);
    const roles = [LEAST_ROLE[company.accountType]];
    const { id } = await addUser(work, company, { email: described.email, name: nameOf(described), roles }, 'invited');
    const isShutOut = await setActive(work, await loadMember(work, directory, id), wanted.active);
    await noteUser(work, directory, id, { described, roles, isShutOut });
    return id;
  },

  async change(work: Work, directory: DirectoryRow, id: string, changes: Change[], isWhole: boolean): Promise<void> {
    const member = await loadMember(work, directory, id);
    const wanted = applied(isWhole ? {} : member.described, changes);
    const described = await checked(work, directory, wanted, id);
    if (described.email !== member.described.email && described.email !== member.person.email)
      await readdress(work, member, described.email);
    if (nameOf(described) !== nameOf(member.described))
      await userResource.save(work, await userScope.lock(work, id), { name: nameOf(described) }, 'renamed');
    await noteUser(work, directory, id, { described, isShutOut: await setActive(work, member, wanted.active) });
  },

  async remove(work: Work, directory: DirectoryRow, id: string): Promise<void> {
    const user = await userScope.lock(work, (await loadMember(work, directory, id)).user.id);
    await requireAnotherAdmin(work, user);
    await work.db.delete(directoryMembers).where(eq(directoryMembers.userId, user.id));
    await removeUser(work, user);
  },
};
