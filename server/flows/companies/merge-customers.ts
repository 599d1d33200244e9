import { eq, inArray, max, sql } from 'drizzle-orm';
import { customerCalls } from '@contract/calls/customers';
import { t } from '@contract/i18n';
import { MERGED_FIELDS, type Merge } from '@contract/schemas/merging';
import { customerScope } from '../../access/companies';
import { userScope } from '../../access/users';
import { joinConsents } from '../../modules/ai';
import { absorb, assetResource } from '../../modules/assets';
import { passOnPasskeyRule } from '../../modules/auth';
import { customerResource } from '../../modules/customers';
import { findingResource, moveLocations } from '../../modules/findings';
import { moveNoteLinks } from '../../modules/notes';
import { grantProjects, moveTargets } from '../../modules/projects';
import { userResource } from '../../modules/users';
import type { Context, Work } from '../../platform/context';
import { lockName, theRow } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { handOverHistory } from '../../platform/history/keeping';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import { repoint } from '../../platform/resource/writer';
import { assets } from '../../schema/assets';
import { customers, mergedCustomers, type CustomerRow } from '../../schema/companies';
import { findings } from '../../schema/findings';
import { projectGrants } from '../../schema/projects';
import { users, type UserRow } from '../../schema/users';
import { languageResults } from '../../schema/desk';
import { removeUser } from '../people/remove-user';
import { keysToCustomers, membersOf, obstaclesTo, previewMerge, type Pair } from './merge-preview';

async function pairOf(context: Context, id: string, intoId: string): Promise<Pair> {
  const [going, staying] = await customerScope.loadAll(context, [id.toLowerCase(), intoId]);
  if (!going || !staying) throw invalid({ intoId: t('Choose another customer.') });
  return { going, staying };
}

/** A lock outlasts a merge, and an open invitation yields to a user who has joined. */
const standingOf = ({ status, confirmed }: UserRow): number =>
  status === 'locked' ? 4 : (status === 'active' ? 2 : 0) + Number(confirmed);

/** A person with a user at both keeps one. Returns each that went, with the one that stays. */
async function retireSecondUsers(work: Work, pair: Pair): Promise<[UserRow, UserRow][]> {
  const members = await membersOf(work, pair);
  const twins: [UserRow, UserRow][] = [];
  for (const mover of members.filter(({ customerId }) => customerId === pair.going.id)) {
    const twin = members.find(({ id, personId }) => personId === mover.personId && id !== mover.id);
    if (!twin) continue;
    const [second, kept] = standingOf(mover) > standingOf(twin) ? [twin, mover] : [mover, twin];
    await userResource.saveAll(work, eq(users.id, second.id), { status: 'removed' }, 'merged');
    twins.push([second, kept]);
  }
  return twins;
}

/** Access that was only offered, or had an end, is not made lasting. */
async function passOnAccess(work: Work, second: UserRow, { id }: UserRow): Promise<void> {
  const kept = await userScope.lock(work, id);
  if (second.status === 'active' && second.confirmed && !second.endsOn) {
    const grants = await work.db.select().from(projectGrants).where(eq(projectGrants.userId, second.id));
    await grantProjects(
      work,
      kept,
      grants.map(({ projectId }) => projectId),
    );
    const roles = second.roles.includes('customer-admin') ? second.roles : kept.roles;
    await userResource.save(work, kept, { roles }, 'merged');
  }
  await removeUser(work, await userScope.lock(work, second.id), { engineer: id, proofreader: null });
}

async function joinAssets(work: Work, { going, staying }: Pair): Promise<void> {
  const both = await work.db
    .select()
    .from(assets)
    .where(inArray(assets.customerId, [going.id, staying.id]));
  const keptAt = new Map(both.filter((each) => each.customerId === staying.id).map((each) => [each.address, each]));
  for (const duplicate of both.filter((each) => each.customerId === going.id)) {
    const kept = keptAt.get(duplicate.address);
    if (!kept) continue;
    await moveLocations(work, duplicate.id, kept.id);
    await moveTargets(work, duplicate.id, kept.id);
    await moveNoteLinks(work, duplicate.id, kept.id);
    const joined = await absorb(work, kept, [duplicate]);
    if (kept.retired && !duplicate.retired) await assetResource.save(work, joined, { retired: false }, 'restored');
  }
}

/** A finding keeps its reference. Its number only orders the customer's findings, and must be theirs alone. */
async function renumberFindings(work: Work, { going, staying }: Pair): Promise<void> {
  const { last } = theRow(
    await work.db
      .select({ last: max(findings.number) })
      .from(findings)
      .where(eq(findings.customerId, staying.id)),
  );
  const changes = { customerId: staying.id, number: sql`${findings.number} + ${last ?? 0}` };
  await findingResource.saveAll(work, eq(findings.customerId, going.id), changes, 'merged');
}

function valuesOf({ going, staying }: Pair, take: Merge['take']): Partial<CustomerRow> {
  const taken = take ?? MERGED_FIELDS.filter((name) => staying[name] === '');
  const statuses = [going.status, staying.status];
  return {
    ...Object.fromEntries(taken.map((name) => [name, going[name]])),
    status: (['live', 'prospect'] as const).find((status) => statuses.includes(status)) ?? 'archived',
    // What one of them has not allowed stays forbidden.
    shareResults: going.shareResults && staying.shareResults,
    aiAllowed: going.aiAllowed && staying.aiAllowed,
  };
}

async function merge(work: Work, id: string, { intoId, take }: Merge): Promise<CustomerRow> {
  const { db } = work;
  const ids = [id.toLowerCase(), intoId].toSorted();
  for (const each of ids) for (const name of ['assets', 'finding-number']) await lockName(db, `${name}:${each}`);
  // The full lock also waits for, and then holds off, every new row that would point at either.
  await db.select().from(customers).where(inArray(customers.id, ids)).orderBy(customers.id).for('update');
  const pair = await pairOf(work, id, intoId);
  const { going, staying } = pair;
  const obstacles = await obstaclesTo(work, pair);
  if (obstacles.length > 0) throw conflict(obstacles.join(' '));

  const twins = await retireSecondUsers(work, pair);
  await joinAssets(work, pair);
  await joinConsents(work, going.id, staying.id);
  await passOnPasskeyRule(work, going.id, staying.id);
  await renumberFindings(work, pair);
  // These are worked out again when they are next needed.
  await db.delete(languageResults).where(eq(languageResults.customerId, going.id));
  for (const key of await keysToCustomers(work)) await repoint(work, key, going.id, staying.id);
  for (const [second, kept] of twins) await passOnAccess(work, second, kept);

  await customerResource.remove(work, going, 'merged-away');
  await db.insert(mergedCustomers).values({ formerId: going.id, customerId: staying.id });
  await handOverHistory(work, going.id, staying.id);
  return customerResource.save(work, staying, valuesOf(pair, take), 'merged', {
    mergedWith: { from: null, to: going.name },
  });
}

const admin = { roles: ['admin'], subject: customerScope } as const;

export const mergeCustomersFlow: Module = {
  routes: [
    read(customerCalls['GET /customers/:id/merge'], admin, async ({ context, params, query }) => ({
      preview: await previewMerge(context, await pairOf(context, params.id, query.intoId)),
    })),
    recordCommand(customerResource, customerCalls['POST /customers/:id/merge'], admin, merge),
  ],
};
