import { eq, inArray, isNotNull, ne, not, sql } from 'drizzle-orm';
import { deletionCalls } from '@contract/calls/deletions';
import { UNDO_DELETION_DAYS } from '@contract/constants';
import { addDays } from '@contract/dates';
import { t } from '@contract/i18n';
import { Holdings } from '@contract/schemas/deletions';
import { customerScope, vendorScope } from '../../access/companies';
import { deletionScope, isNotDeleted } from '../../access/deletions';
import { loadFirm } from '../../access/firm';
import { worksFor } from '../../access/users';
import { asConfirmed, confirmPerson } from '../../modules/auth';
import { deletionResource } from '../../modules/deletions';
import { COMPANY_ADMINS, userResource } from '../../modules/users';
import { userIdOf } from '../../platform/actor';
import { auditEntries } from '../../platform/audit';
import type { Context, Work } from '../../platform/context';
import { allOf, someRow } from '../../platform/database/sql';
import { conflict, notFound } from '../../platform/errors';
import { command, erasure, post, read } from '../../platform/http/route';
import type { Routine } from '../../platform/jobs/job';
import type { Module } from '../../platform/module';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { reports } from '../../schema/files';
import { findings } from '../../schema/findings';
import { projects } from '../../schema/projects';
import { users } from '../../schema/users';
import { lockOut } from '../people/manage-users';
import { removeUser } from '../people/remove-user';
import { purge, purgeDeletedCompanies } from './purge-company';

interface Doomed {
  name: string;
  accountType: 'vendor' | 'customer';
  vendorId?: string;
  customerId?: string;
}

/** The firm's admin names any company. Another admin can name only their own. */
async function lockCompany(work: Work, id: string): Promise<Doomed> {
  const { actor, db } = work;
  if (actor.accountType === 'staff' && id === actor.companyId)
    throw conflict(t('The firm that runs the portal cannot be deleted.'));
  if (actor.accountType !== 'staff' && id !== actor.companyId) throw notFound('company');
  if (await db.$count(customers, eq(customers.id, id))) {
    return { name: (await customerScope.lock(work, id)).name, accountType: 'customer', customerId: id };
  }
  const { name, isHouse } = await vendorScope.lock(work, id);
  if (isHouse) throw conflict(t('The built-in partner of direct customers cannot be deleted.'));
  return { name, accountType: 'vendor', vendorId: id };
}

/** Counts only what the company itself can see, since its own admin is told. */
async function holdingsOf({ db }: Work, company: Doomed): Promise<Holdings> {
  const user = await db.$count(users, allOf(worksFor(company), ne(users.status, 'removed')));
  const { customerId } = company;
  if (!customerId) return { user };
  return {
    user,
    project: await db.$count(projects, eq(projects.customerId, customerId)),
    'published finding': await db.$count(
      findings,
      allOf(eq(findings.customerId, customerId), isNotNull(findings.publishedRevisionId)),
    ),
    'report file': await db.$count(reports, allOf(eq(reports.customerId, customerId), eq(reports.kind, 'final'))),
    asset: await db.$count(assets, eq(assets.customerId, customerId)),
  };
}

export async function deleteCompany(work: Work, id: string): Promise<void> {
  const company = await lockCompany(work, id);
  const served = await work.db.$count(customers, eq(customers.vendorId, id));
  if (served > 0)
    throw conflict(
      t(
        'This partner still has {served, plural, one {# customer} other {# customers}}. The firm must move them to another partner first.',
        { served },
      ),
    );
  const members = await work.db.select().from(users).where(worksFor(company));
  for (const user of members) {
    if (user.status === 'active') await lockOut(work, user);
    if (user.status === 'invited') await removeUser(work, user);
  }
  await deletionResource.insert(work, {
    ...company,
    deletedById: userIdOf(work.actor),
    lockedUserIds: members.filter(({ status }) => status === 'active').map((user) => user.id),
    purgeOn: addDays(work.actor.today, UNDO_DELETION_DAYS),
  });
  await work.record(`${company.accountType}.deleted`, { id });
}

async function deleteWithPassword(
  context: Context,
  id: string,
  password?: string | null,
): Promise<Record<string, never>> {
  const person = await confirmPerson(context, password);
  await asConfirmed(context, person, async (work) => {
    await deleteCompany(work, id);
    await work.record('person.company-deleted', person);
  });
  return {};
}

async function undoDeletion(work: Work, id: string): Promise<void> {
  const deletion = await deletionScope.lock(work, id);
  if (deletion.purgeOn <= work.actor.today)
    throw conflict(t('This company was deleted over {days} days ago.', { days: UNDO_DELETION_DAYS }));
  await deletionResource.remove(work, deletion, 'undone');
  const stillLocked = allOf(inArray(users.id, deletion.lockedUserIds), eq(users.status, 'locked'));
  for (const user of await work.db.select().from(users).where(stillLocked))
    await userResource.save(work, user, { status: 'active' }, 'unlocked');
  await work.record(`${deletion.accountType}.undeleted`, { id: (deletion.customerId ?? deletion.vendorId) as string });
}

async function purgeNow(context: Context, id: string, password?: string | null): Promise<Record<string, never>> {
  await deletionScope.load(context, id);
  const person = await confirmPerson(context, password);
  // From here on it cannot be undone, and the routine finishes the purge if this process dies.
  const deletion = await asConfirmed(context, person, async (work) =>
    deletionResource.save(work, await deletionScope.lock(work, id), { purgeOn: work.actor.today }, 'hastened'),
  );
  await purge(context, deletion);
  return {};
}

const deleteLongArchived: Routine = {
  name: 'delete-long-archived-customers',
  async run(context) {
    const months = (await loadFirm(context.db)).settings.archivedRetentionMonths;
    if (!months) return;
    const { recordId, createdAt } = auditEntries;
    // Any change to the customer, such as undoing its deletion, starts the time afresh.
    const recent = sql`${createdAt} > ${context.now}::timestamptz - make_interval(months => ${months})`;
    const isDue = allOf(
      eq(customers.status, 'archived'),
      isNotDeleted('customerId', customers.id),
      not(someRow(auditEntries, allOf(eq(recordId, customers.id), recent))),
    );
    for (const { id } of await context.db.select().from(customers).where(isDue))
      await context.transact((work) => deleteCompany(work, id));
  },
};

export const deleteCompanyFlow: Module = {
  routes: [
    read(
      deletionCalls['GET /company/holdings'],
      {
        roles: COMPANY_ADMINS,
      },
      ({ context, query }) =>
        context.transact(async (work) => {
          if (!work.actor.confirmed) throw notFound('company');
          return { holdings: await holdingsOf(work, await lockCompany(work, query.companyId ?? work.actor.companyId)) };
        }),
    ),
    erasure(deletionCalls['DELETE /company'], { roles: COMPANY_ADMINS }, ({ context, body }) => {
      if (context.actor.accountType === 'staff') throw conflict(t('The firm that runs the portal cannot be deleted.'));
      return deleteWithPassword(context, context.actor.companyId, body.password);
    }),
    post(
      deletionCalls['POST /deletions'],
      {
        roles: ['admin'],
      },
      ({ context, body }) => deleteWithPassword(context, body.companyId, body.password),
    ),
    command(
      deletionCalls['POST /deletions/:id/undo'],
      { roles: ['admin'], subject: deletionScope },
      ({ work, params }) => undoDeletion(work, params.id).then(() => ({})),
    ),
    post(
      deletionCalls['POST /deletions/:id/purge'],
      {
        roles: ['admin'],
        subject: deletionScope,
      },
      ({ context, params, body }) => purgeNow(context, params.id, body.password),
    ),
  ],
  routines: [deleteLongArchived, purgeDeletedCompanies],
};
