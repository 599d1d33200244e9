import { eq, sql } from 'drizzle-orm';
import { z } from 'zod';
import { userCalls } from '@contract/calls/users';
import { t } from '@contract/i18n';
import { INVITERS } from '@contract/records/users';
import { ROLE_LABELS, ROLES_BY_ACCOUNT_TYPE, type AccountType, type Role } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { Invitation } from '@contract/schemas/users';
import { folded, inSentence, listOf } from '@contract/text';
import { customerScope, vendorScope } from '../../access/companies';
import { employerOf, userScope, type Employer } from '../../access/users';
import { reissueInvitation } from '../../modules/auth';
import { handlesInvitation } from '../../modules/users';
import type { Context } from '../../platform/context';
import { allOf, withSavepoint } from '../../platform/database/sql';
import { ApiError, forbidden, invalid, notFound } from '../../platform/errors';
import { command } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { importRoute, type ImportField, type Importer } from '../../platform/spreadsheets/import';
import { parseInput } from '../../platform/validation';
import { customers, vendors } from '../../schema/companies';
import { firm } from '../../schema/firm';
import { invite } from './invite-user';

const FIELDS: ImportField[] = [
  { name: 'email', label: 'Email', required: true, aliases: ['Email address', 'Mail', 'Work email'] },
  { name: 'name', label: 'Name', aliases: ['Full name', 'Display name', 'User'] },
  { name: 'firstName', label: 'First name', aliases: ['Given name'] },
  { name: 'lastName', label: 'Last name', aliases: ['Surname', 'Family name'] },
  { name: 'roles', label: 'Roles', aliases: ['Role'] },
  { name: 'company', label: 'Company', aliases: ['Customer', 'Organization', 'Organisation'] },
];

/** Nobody is made an admin, or a member of staff, without the file saying so. */
const USUAL_ROLE: Partial<Record<AccountType, Role>> = { vendor: 'vendor-member', customer: 'customer-member' };

function rolesNamed(cell: string, accountType: AccountType): Role[] {
  const offered = ROLES_BY_ACCOUNT_TYPE[accountType];
  const refuse = (problem: string): ApiError =>
    invalid({
      roles: t('{problem} Choose from {offered}.', {
        problem,
        offered: listOf(offered.map((role) => ROLE_LABELS[role])),
      }),
    });
  const typed = cell.split(/[,;/]/).flatMap((part) => part.trim() || []);
  const usual = USUAL_ROLE[accountType];
  if (typed.length === 0 && !usual) throw refuse(t('This is required.'));
  const namesOf = (role: Role): string[] => [role, folded(ROLE_LABELS[role]), role.replace(/^\w+-/, '')];
  return (typed.length > 0 ? typed : [usual as Role]).map((name) => {
    const role = offered.find((each) => namesOf(each).includes(folded(name)));
    if (!role) throw refuse(t('“{name}” is not a role.', { name }));
    return role;
  });
}

/** The companies in the caller's sight that have this id or this name. */
async function employersLike({ db, actor }: Context, wanted: { id: string } | { name: string }): Promise<Employer[]> {
  const isIt = (table: typeof customers | typeof vendors | typeof firm) =>
    'id' in wanted ? eq(table.id, wanted.id) : sql`fold(${table.name}) = fold(${wanted.name})`;
  const found = {
    customers: await db
      .select()
      .from(customers)
      .where(allOf(isIt(customers), customerScope.where(actor))),
    vendors: await db
      .select()
      .from(vendors)
      .where(allOf(isIt(vendors), vendorScope.where(actor))),
    firms: actor.accountType === 'staff' ? await db.select().from(firm).where(isIt(firm)) : [],
  };
  return [
    ...found.customers.map(({ id }) => ({ accountType: 'customer' as const, customerId: id })),
    ...found.vendors.map(({ id }) => ({ accountType: 'vendor' as const, vendorId: id })),
    ...found.firms.map(() => ({ accountType: 'staff' as const })),
  ];
}

async function employerNamed(context: Context, name: string): Promise<Employer> {
  const [employer, another] = await employersLike(context, { name });
  if (employer && !another) return employer;
  throw invalid({
    company: employer
      ? t('More than one is called “{name}”.', { name })
      : t('You have none that is called “{name}”.', { name }),
  });
}

interface Invited {
  employer: Employer;
  invitation: Invitation;
}

/** With `within`, every row goes to that company. A file from it often names it in words of its own. */
function importerFor(within?: Employer): Importer<Invited> {
  const plan: Importer<Invited>['plan'] = async (
    context,
    { email = '', name, firstName, lastName, roles = '', company },
  ) => {
    const employer = within ?? (company ? await employerNamed(context, company) : employerOf(context.actor));
    const shownName = email.includes('<') ? email.slice(0, email.indexOf('<')).trim().replace(/^"|"$/g, '') : undefined;
    const invitation = parseInput(Invitation, {
      email,
      name: name ?? ([firstName, lastName].filter(Boolean).join(' ') || shownName),
      roles: rolesNamed(roles, employer.accountType),
    });
    const key = JSON.stringify([invitation.email, employer]);
    try {
      // Tried and taken back, so that the preview is what will happen.
      await context.transact((work) => withSavepoint(work.db, () => invite(work, employer, invitation), false));
    } catch (error) {
      const problem = error instanceof ApiError && (error.extra.fields as { email?: string } | undefined)?.email;
      if (!problem) throw error;
      return { outcome: 'skipped', key, message: problem };
    }
    return {
      outcome: 'created',
      key,
      message: t('{invitation}, as {roles}', {
        invitation: invitation.name,
        roles: listOf(invitation.roles.map((role) => inSentence(ROLE_LABELS[role]))),
      }),
      changes: [{ employer, invitation }],
    };
  };
  return {
    plan,
    async write(work, changes) {
      for (const { employer, invitation } of changes) await invite(work, employer, invitation);
    },
  };
}

export const inviteManyFlow: Module = {
  routes: [
    importRoute(userCalls['POST /users/import'], {
      roles: INVITERS,
      fields: FIELDS,
      async begin(context, { form }) {
        const { companyId: id } = parseInput(z.object({ companyId: Id.optional() }), form);
        const [within] = id ? await employersLike(context, { id }) : [];
        if (id && !within) throw notFound('company');
        return importerFor(within);
      },
    }),
    command(userCalls['POST /users/resend'], { roles: INVITERS }, async ({ work, body }) => {
      const waiting = (await userScope.loadAll(work, body.ids)).filter(({ status }) => status === 'invited');
      const foreign = waiting.find((user) => !handlesInvitation(work.actor, user));
      if (foreign)
        throw forbidden(t('Nothing was sent. Your role cannot invite {foreign} again.', { foreign: foreign.name }));
      for (const user of waiting) await reissueInvitation(work, user);
      return { count: waiting.length };
    }),
  ],
};
