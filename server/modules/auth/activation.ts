import { eq, isNull } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { ActivateBody, ActivationDetails } from '@contract/schemas/auth';
import { loadActor } from '../../access/actors';
import { brandingFor, loadFirm } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, invalid, unauthorized } from '../../platform/errors';
import { people, type UserRow } from '../../schema/users';
import type { Exchange } from './cookies';
import { addFactor, type NewFactor } from './factors';
import { customerToComplete, openInvitation, type Invitee } from './invitations';
import { rememberDevice } from './known-devices';
import { spendLink } from './links';
import { requiresPasskey } from './passkey-rule';
import { enrolPasskey } from './passkeys';
import { hashPassword, requireStrongPassword } from './passwords';
import { usualUser } from './people';
import { enrolAuthenticator, newRecoveryCodes, otpauthUrl } from './second-factor';
import { currentSession, signIn, switchSession } from './sessions';
import { provePassword, withCode } from './sign-in';
import { providerOf, takesPassword } from './sso/rules';

export interface Credentials {
  passwordHash: string;
  /** None when the second factor is left to the company's provider. */
  factor?: NewFactor;
  recoveryCodeHashes: string[];
}

/** Someone with a sign-in but no company left to sign in to gives their password and code with the invitation. */
async function needsCredentials(context: Context, { person }: Invitee): Promise<boolean> {
  return person.passwordHash !== null && !(await usualUser(context, person.id));
}

export async function describeInvitation(context: Context, token: string): Promise<ActivationDetails> {
  const invitee = await openInvitation(context, token);
  const { user, person, company, invitedBy, secret } = invitee;
  const { displayName } = await brandingFor(context.db, user);
  const provider = await providerOf(context, user);
  return {
    sso: provider && { ...provider, isRequired: !(await takesPassword(context, user)) },
    email: person.email,
    name: user.name,
    companyName: company.name,
    invitedBy: invitedBy?.name ?? null,
    needsCredentials: await needsCredentials(context, invitee),
    requiresPasskey: await requiresPasskey(context, user),
    customer: await customerToComplete(context, user),
    industries: (await loadFirm(context.db)).settings.industries,
    ...(!person.passwordHash && { secret, otpauthUrl: otpauthUrl(secret, displayName, person.email) }),
  };
}

/** Makes an invited user active. `credentials` are for a person who has no sign-in yet. */
export type Activate = (work: Work, invited: UserRow, credentials?: Credentials) => Promise<UserRow>;

export async function giveSignIn(work: Work, personId: string, { factor, ...credentials }: Credentials): Promise<void> {
  const enrolled = await work.db
    .update(people)
    .set(credentials)
    .where(allOf(eq(people.id, personId), isNull(people.passwordHash)))
    .returning({ id: people.id });
  if (enrolled.length === 0)
    throw conflict(t('This address has just been given a sign-in. Sign in, then open the link again.'));
  if (factor) await addFactor(work, personId, factor);
}

/** Returns no session token for someone who is signed in already: theirs moves to the new company. */
export async function acceptInvitation(
  context: Context,
  exchange: Exchange,
  { token, password, code, passkey }: ActivateBody,
  activate: Activate,
): Promise<{ codes: string[]; sessionToken?: string }> {
  const { request } = exchange;
  const invitee = await openInvitation(context, token);
  const { person, user, company, secret } = invitee;

  async function join(work: Work, credentials?: Credentials): Promise<UserRow> {
    await spendLink(work, 'invitation', token);
    return activate(work, user, credentials);
  }
  async function joinAndSignIn(work: Work, credentials?: Credentials): Promise<string> {
    const active = await join(work, credentials);
    await rememberDevice(work, exchange, person.id);
    return signIn(
      work,
      request,
      active,
      await loadActor(work, user.id),
      credentials?.factor?.kind === 'passkey' ? 'passkey' : 'password',
    );
  }

  if (!person.passwordHash) {
    if (!password) throw invalid({ password: t('Choose a password.') });
    await requireStrongPassword(context, password, [person.email, user.name, company.name]);
    const [passwordHash, { codes, hashes }] = [await hashPassword(password), newRecoveryCodes()];
    const sessionToken = await context.transact(async (work) => {
      const factor = passkey
        ? await enrolPasskey(work, request, person.id, passkey)
        : enrolAuthenticator(work, secret, code);
      return joinAndSignIn(work, { passwordHash, factor, recoveryCodeHashes: hashes });
    });
    return { codes, sessionToken };
  }
  // Whoever still lacks the passkey that this company requires joins it, and signs in to it later.
  const isPasskeyOnly = await requiresPasskey(context, user);
  if (context.actor.personId === person.id) {
    await context.transact(async (work) => {
      const active = await join(work);
      if (!isPasskeyOnly || (await currentSession(work, request)).passkeyAt)
        await switchSession(work, request, active, await loadActor(work, user.id));
    });
    return { codes: [] };
  }
  if (!password || !(await needsCredentials(context, invitee))) {
    throw unauthorized(t('Sign in as {email} to accept this invitation.', { email: person.email }));
  }
  const proven = await provePassword(context, request, person.email, password);
  return withCode(context, request, proven, code ?? '', async (work) =>
    isPasskeyOnly ? join(work).then(() => ({ codes: [] })) : { codes: [], sessionToken: await joinAndSignIn(work) },
  );
}
