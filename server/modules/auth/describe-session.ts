import { eq } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { SESSION_IDLE_MS, SESSION_LIFETIME_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { actsAs, SELLERS } from '@contract/roles';
import type { Session } from '@contract/schemas/auth';
import { hasAccess } from '../../access/actors';
import { brandingFor, loadFirm } from '../../access/firm';
import { seesCosts } from '../../access/time';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { companyOfUser, users } from '../../schema/users';
import { loadPerson } from './people';
import { currentSession } from './sessions';

export async function describeSession(context: Context, request: FastifyRequest): Promise<Session> {
  const { db, actor, now, runtime } = context;
  const firm = await loadFirm(db);
  const person = await loadPerson(context, actor.personId);
  const session = actor.tokenAccess ? undefined : await currentSession(context, request);
  const opensOthers = session !== undefined && !session.ssoUserId;
  const memberships = await db
    .select({ user: users, company: companyOfUser })
    .from(users)
    .where(eq(users.personId, person.id))
    .orderBy(users.createdAt);
  const { user, company } = theRow(memberships.filter((each) => each.user.id === actor.userId));
  const { host, displayName } = await brandingFor(db, user);
  const msLeft = (limit: number, since = now): number => Date.parse(since) + limit - Date.parse(now);
  return {
    firmLanguage: firm.settings.language,
    profile: {
      id: person.id,
      name: user.name,
      email: person.email,
      pendingEmail: person.pendingEmail,
      pictureUrl: person.pictureKey && '/api/users/me/picture',
      timeZone: person.timeZone,
      language: person.language,
      theme: person.theme,
      mutedMail: person.mutedMail,
      recoveryCodesLeft: person.recoveryCodeHashes.length,
    },
    user: {
      id: user.id,
      name: user.name,
      accountType: user.accountType,
      roles: user.roles,
      confirmed: user.confirmed,
      seesCosts: seesCosts(actor, firm.settings),
    },
    company,
    memberships: memberships
      .filter((each) => hasAccess(each.user, actor.today) && (opensOthers || each.user.id === user.id))
      .map((each) => ({ userId: each.user.id, company: each.company })),
    firm: {
      name: host && user.customerId ? displayName : firm.name,
      today: actor.today,
      currency: firm.currency,
      demo: firm.isDemo,
      sendsMail: Boolean(runtime.config.smtpUrl),
    },
    draftKey: session ? runtime.secrets.derive(`drafts:${user.id}`) : null,
    appLinks:
      firm.settings.partnerPortalUrl && actsAs(actor, ...SELLERS)
        ? [{ label: t('Partner portal'), call: 'ssoauth/partnerportal' }]
        : [],
    timeLeft: {
      idleMs: msLeft(SESSION_IDLE_MS, session?.lastActiveAt),
      lifetimeMs: msLeft(SESSION_LIFETIME_MS, session?.createdAt),
    },
  };
}
