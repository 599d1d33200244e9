import { eq, isNull, ne, not, type SQL } from 'drizzle-orm';
import { factorCalls } from '@contract/calls/factors';
import { t } from '@contract/i18n';
import { ADMIN_ROLE } from '@contract/roles';
import type { SignInRules } from '@contract/schemas/factors';
import { employerOf, userScope, worksFor } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { post, read, type Route } from '../../platform/http/route';
import { signInRules } from '../../schema/sign-on';
import { factors, sessions, users } from '../../schema/users';
import { asConfirmed, confirmPerson } from './confirmation';
import { isInUse } from './factors';
import { endSessions } from './sessions';

export const FOR_ADMINS = { roles: Object.values(ADMIN_ROLE), needsSignIn: true };

const inOwnCompany = ({ actor }: Context): SQL => among(sessions.userId, users.id, worksFor(employerOf(actor)));
const isOthers = ({ actor }: Context): SQL => ne(sessions.id, actor.sessionId ?? '');

async function describeRules({ db, actor }: Context): Promise<SignInRules> {
  const [rules] = await db.select().from(signInRules).where(eq(signInRules.companyId, actor.companyId));
  const hasPasskey = among(users.personId, factors.personId, allOf(eq(factors.kind, 'passkey'), isInUse));
  const lacking = await db
    .select({ name: users.name })
    .from(users)
    .where(allOf(worksFor(employerOf(actor)), userScope.where(actor), eq(users.status, 'active'), not(hasPasskey)))
    .orderBy(users.name);
  return { requiresPasskey: rules?.requiresPasskey ?? false, withoutPasskey: lacking.map(({ name }) => name) };
}

async function setRules(work: Work, requiresPasskey: boolean): Promise<void> {
  const { db, actor } = work;
  const lacksPasskey = allOf(isNull(sessions.passkeyAt), isNull(sessions.ssoUserId));
  if (requiresPasskey && (await db.$count(sessions, allOf(not(isOthers(work)), lacksPasskey))))
    throw conflict(
      t('Confirm this with a passkey of your own, to show that they work here. You can add one under Your account.'),
    );
  await db
    .insert(signInRules)
    .values({ companyId: actor.companyId, requiresPasskey })
    .onConflictDoUpdate({ target: signInRules.companyId, set: { requiresPasskey } });
  if (requiresPasskey) await endSessions(work, allOf(inOwnCompany(work), lacksPasskey));
  await work.record(`sign-in-rules.passkeys-${requiresPasskey ? 'required' : 'optional'}`, { id: actor.companyId });
}

export const companyRoutes: Route[] = [
  read(factorCalls['GET /company/signin'], FOR_ADMINS, ({ context }) => describeRules(context)),
  post(factorCalls['POST /company/signin'], FOR_ADMINS, async ({ context, body }) => {
    await asConfirmed(context, await confirmPerson(context, body.password), (work) =>
      setRules(work, body.requiresPasskey),
    );
    return describeRules(context);
  }),
  post(factorCalls['POST /company/signout'], FOR_ADMINS, async ({ context, body: { password, everyone } }) => {
    if (everyone && context.actor.accountType !== 'staff') throw forbidden();
    return asConfirmed(context, await confirmPerson(context, password), async (work) => {
      await work.record(`sign-in-rules.${everyone ? 'everyone' : 'company'}-signed-out`, { id: work.actor.companyId });
      return { count: await endSessions(work, allOf(isOthers(work), !everyone && inOwnCompany(work))) };
    });
  }),
];
