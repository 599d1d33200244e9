import { t } from '@contract/i18n';
import { ADMIN_ROLE, holdsRole } from '@contract/roles';
import { eq } from 'drizzle-orm';
import { addMilliseconds } from '@contract/dates';
import type { SsoStart } from '@contract/schemas/sso';
import { employerOf, type Employer } from '../../../access/users';
import type { Context } from '../../../platform/context';
import { theRow } from '../../../platform/database/sql';
import { conflict, forbidden, invalid, unauthorized } from '../../../platform/errors';
import { ssoProviders, type SsoProviderRow } from '../../../schema/sign-on';
import { users, type UserRow } from '../../../schema/users';
import { readCookie, siteOf, writeCookie, type Exchange } from '../cookies';
import type { NewFactor } from '../factors';
import { openInvitation } from '../invitations';
import { openLink } from '../links';
import { enrolAuthenticator } from '../second-factor';
import { ATTEMPT_MS, beginAuthorization, ssoFailed, type Checks, type Trip } from './protocol';
import { providerOf } from './rules';
import { beginSaml } from './saml';

/** Why someone went to the provider. With `userId`, the account that they prove there is linked to that user. */
interface Errand {
  next?: string;
  userId?: string;
  invitation?: string;
  link?: string;
  /** The authenticator that an invitee has just shown that they hold. */
  factor?: NewFactor;
  purpose?: SsoStart['purpose'];
  sessionId?: string;
}

export type Attempt = Errand & Checks & Trip & { providerId: string; issuer: string; expiresAt: string };

export async function loadUser({ db }: Context, id: string): Promise<UserRow> {
  return theRow(await db.select().from(users).where(eq(users.id, id)));
}

export async function requireProvider(context: Context, user: Employer): Promise<SsoProviderRow> {
  const provider = await providerOf(context, user);
  if (!provider) throw conflict(t('This company does not use single sign-on.'));
  return provider;
}

/** The attempt lives in an encrypted cookie, which ties it to this browser. Returns the address to open. */
export async function depart(
  context: Context,
  { request, response }: Exchange,
  provider: SsoProviderRow,
  errand: Errand,
): Promise<string> {
  const { runtime, now } = context;
  const trip = { site: siteOf(runtime.config, request), isFresh: errand.purpose === 'confirm' };
  const { redirect, checks } = await (provider.protocol === 'saml'
    ? beginSaml(provider, trip)
    : beginAuthorization(runtime, provider, trip));
  const attempt: Attempt = {
    ...errand,
    ...checks,
    ...trip,
    providerId: provider.id,
    issuer: provider.issuer,
    expiresAt: addMilliseconds(now, ATTEMPT_MS),
  };
  writeCookie(runtime.config, response, 'sso', runtime.secrets.encrypt(JSON.stringify({ attempt })), ATTEMPT_MS / 1000);
  return redirect;
}

export async function startSso(
  context: Context,
  exchange: Exchange,
  { company = '', invitation, link, code, next, purpose }: SsoStart,
): Promise<string> {
  const { actor } = context;
  if (purpose) {
    if (!actor.sessionId) throw unauthorized();
    if (purpose === 'test' && !holdsRole(actor, ADMIN_ROLE[actor.accountType])) throw forbidden();
    return depart(context, exchange, await requireProvider(context, employerOf(actor)), {
      purpose,
      sessionId: actor.sessionId,
    });
  }
  if (invitation) {
    const { user, person, secret } = await openInvitation(context, invitation);
    const provider = await requireProvider(context, user);
    const enrolls = !person.passwordHash && !provider.enforcesSecondFactor;
    const factor = enrolls ? enrolAuthenticator(context, secret, code) : undefined;
    return depart(context, exchange, provider, { userId: user.id, invitation, factor });
  }
  if (link) {
    const user = await loadUser(context, (await openLink(context, 'sso', link)).userId as string);
    return depart(context, exchange, await requireProvider(context, user), { userId: user.id, link });
  }
  const [provider] = await context.db.select().from(ssoProviders).where(eq(ssoProviders.handle, company));
  if (!provider) throw invalid({ company: t('No company signs in under this name. Ask your administrator for it.') });
  return depart(context, exchange, provider, { next });
}

export function takeAttempt({ runtime, now }: Context, { request, response }: Exchange): Attempt {
  const cookie = readCookie(runtime.config, request, 'sso') ?? '';
  writeCookie(runtime.config, response, 'sso', null);
  try {
    const { attempt } = JSON.parse(runtime.secrets.decrypt(cookie)) as { attempt: Attempt };
    if (attempt.expiresAt > now) return attempt;
  } catch {
    // A cookie that is missing or not ours reads like one that has expired.
  }
  throw ssoFailed(t('This sign-in has timed out, or was begun in another browser. Start again.'));
}
