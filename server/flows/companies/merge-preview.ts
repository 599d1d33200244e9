import { eq, getTableName, inArray, ne } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import { MERGED_FIELDS, type MergePreview } from '@contract/schemas/merging';
import { capitalize } from '@contract/text';
import { nameOf } from '@contract/words/nouns';
import type { Context } from '../../platform/context';
import { countPointing, foreignKeys, type ForeignKey } from '../../platform/database/references';
import { allOf, among } from '../../platform/database/sql';
import { aiConsents } from '../../schema/ai';
import { assets } from '../../schema/assets';
import { customers, type CustomerRow } from '../../schema/companies';
import { directories } from '../../schema/directory';
import { findings } from '../../schema/findings';
import { integrations } from '../../schema/integrations';
import { projects } from '../../schema/projects';
import { ssoProviders } from '../../schema/sign-on';
import { people, users, type UserRow } from '../../schema/users';

export interface Pair {
  going: CustomerRow;
  staying: CustomerRow;
}

/** The tables worth a count, in the order shown. The rows of all others belong to these. */
const COUNTED = [
  ...['projects', 'assessments', 'findings', 'assets', 'scans', 'authorizations', 'reports', 'uploads'],
  ...['quotes', 'subscriptions', 'orders', 'users', 'contacts', 'chats', 'integrations'],
];

export const keysToCustomers = async ({ db }: Context): Promise<ForeignKey[]> =>
  (await foreignKeys(db)).filter(({ target }) => target === getTableName(customers));

export async function obstaclesTo({ db }: Context, { going, staying }: Pair): Promise<string[]> {
  const signOns = await db.$count(ssoProviders, inArray(ssoProviders.customerId, [going.id, staying.id]));
  return [
    going.vendorId !== staying.vendorId &&
      t('They belong to different partners. Move one to the other’s partner first.'),
    (await db.$count(directories, eq(directories.customerId, going.id))) > 0 &&
      t('{going} is provisioned by SCIM, whose token would then reach both. Have its admin stop that first.', {
        going: going.name,
      }),
    signOns > 1 &&
      t('Both have single sign-on, and a company can have one provider. Have one of them remove theirs first.'),
  ].filter((obstacle) => obstacle !== false);
}

export async function membersOf({ db }: Context, { going, staying }: Pair): Promise<(UserRow & { email: string })[]> {
  const rows = await db
    .select({ user: users, email: people.email })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .where(allOf(inArray(users.customerId, [going.id, staying.id]), ne(users.status, 'removed')))
    .orderBy(users.name, users.id);
  return rows.map(({ user, email }) => ({ ...user, email }));
}

/** Admins see all of their company's projects, and so does an integration that names none. */
async function gainers(context: Context, pair: Pair): Promise<MergePreview['gainAccess']> {
  const { db } = context;
  const members = await membersOf(context, pair);
  const gaining: MergePreview['gainAccess'] = [];
  for (const [own, other] of [
    [pair.going, pair.staying],
    [pair.staying, pair.going],
  ] as [CustomerRow, CustomerRow][]) {
    const projectCount = await db.$count(projects, eq(projects.customerId, other.id));
    if (projectCount === 0) continue;
    const gains = t('{projectCount, plural, one {# project} other {# projects}} of {other}', {
      projectCount,
      other: other.name,
    });
    const adminsOf = ({ id }: CustomerRow): typeof members =>
      members.filter((user) => user.customerId === id && holdsRole(user, 'customer-admin'));
    const seeAlready = adminsOf(other).filter(({ status, confirmed }) => status === 'active' && confirmed);
    for (const { name, email, personId } of adminsOf(own)) {
      if (!seeAlready.some((user) => user.personId === personId)) gaining.push({ name, detail: email, gains });
    }
    for (const { name, projectIds } of await db
      .select()
      .from(integrations)
      .where(eq(integrations.customerId, own.id))) {
      if (projectIds.length === 0)
        gaining.push({ name, detail: t('An integration of {own}', { own: own.name }), gains });
    }
  }
  return gaining;
}

async function notesOn(context: Context, pair: Pair): Promise<string[]> {
  const [{ db }, { going, staying }] = [context, pair];
  const members = await membersOf(context, pair);
  const inBoth = members.length - new Set(members.map(({ personId }) => personId)).size;
  const sameAssets = await db.$count(
    assets,
    allOf(eq(assets.customerId, going.id), among(assets.address, assets.address, eq(assets.customerId, staying.id))),
  );
  const sameReferences = await db.$count(
    findings,
    allOf(
      eq(findings.customerId, going.id),
      among(findings.reference, findings.reference, eq(findings.customerId, staying.id)),
    ),
  );
  const consents = await db.$count(aiConsents, inArray(aiConsents.customerId, [going.id, staying.id]));
  const hasSignOn = await db.$count(ssoProviders, inArray(ssoProviders.customerId, [going.id, staying.id]));
  return [
    inBoth > 0 &&
      t('{inBoth, plural, one {# person has} other {# people have}} a user at both, and will have one.', { inBoth }),
    sameAssets > 0 &&
      t(
        '{sameAssets, plural, one {# address is} other {# addresses are}} in both inventories, and will be one asset each.',
        { sameAssets },
      ),
    sameReferences > 0 &&
      t(
        '{sameReferences, plural, one {# finding reference is} other {# finding references are}} used by both. Each finding keeps its own, in its own project.',
        { sameReferences },
      ),
    going.shareResults !== staying.shareResults &&
      t(
        'Only one shares its results with the partner. Sharing is switched off, until the customer’s admin switches it on.',
      ),
    going.aiAllowed !== staying.aiAllowed && t('One does not allow AI on its data, and that will hold for all of it.'),
    consents === 1 && t('Only one has consented to a hosted model. Its consent ends, and can be given again.'),
    hasSignOn === 1 && t('One has single sign-on, which will apply to the users of both.'),
  ].filter((note) => note !== false);
}

export async function previewMerge(context: Context, pair: Pair): Promise<MergePreview> {
  const { going, staying } = pair;
  const keys = await keysToCustomers(context);
  const moves: MergePreview['moves'] = [];
  for (const key of COUNTED.flatMap((table) => keys.find((each) => each.table === table) ?? [])) {
    moves.push({
      label: capitalize(nameOf(key.table.slice(0, -1), 2)),
      count: await countPointing(context.db, key, going.id),
    });
  }
  return {
    obstacles: await obstaclesTo(context, pair),
    moves: moves.filter(({ count }) => count > 0),
    fields: MERGED_FIELDS.filter((name) => going[name] !== '' && going[name] !== staying[name]).map((name) => ({
      name,
      going: going[name],
      staying: staying[name],
    })),
    gainAccess: await gainers(context, pair),
    notes: await notesOn(context, pair),
  };
}
