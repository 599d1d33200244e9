import { eq, isNull, sql } from 'drizzle-orm';
import type { ActivateBody, ActivationDetails } from '@contract/schemas/auth';
import { loadActor } from '../../access/actors';
import { brandingFor, loadFirm } from '../../access/firm';
import { workAs, type Context, type Work } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { conflict, invalid, unauthorized } from '../../platform/errors';
import { people, users, type UserRow } from '../../schema/users';
import type { Exchange } from './cookies';
import { customerToComplete, notOpen, openInvitation, type Invitee } from './invitations';
import { rememberDevice } from './known-devices';
import { spendLink } from './links';
import { hashPassword, requireStrongPassword } from './passwords';
import { usualUser } from './people';
import { enrolAuthenticator, otpauthUrl } from './second-factor';
import { signIn, switchSession } from './sessions';
import { provePassword, withCode } from './sign-in';
import { providerOf, takesPassword } from './sso/rules';

export interface Credentials {
  passwordHash: string;
  /** Null when the second factor is left to the company's provider. */
  totpSecret: string | null;
  totpStep: number;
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
    customer: await customerToComplete(context, user),
    industries: (await loadFirm(context.db)).settings.industries,
    ...(!person.passwordHash && { secret, otpauthUrl: otpauthUrl(secret, displayName, person.email) }),
  };
}

/** Makes an invited user active. `credentials` are for a person who has no sign-in yet. */
export async function activateUser(work: Work, invited: UserRow, credentials?: Credentials): Promise<UserRow> {
  if (credentials) {
    const enrolled = await work.db
      .update(people)
      .set({
        ...credentials,
        totpSecret: credentials.totpSecret && work.runtime.secrets.encrypt(credentials.totpSecret),
      })
      .where(allOf(eq(people.id, invited.personId), isNull(people.passwordHash)))
      .returning({ id: people.id });
    if (enrolled.length === 0)
      throw conflict('This address has just been given a sign-in. Sign in, then open the link again.');
  }
  const activated = await work.db
    .update(users)
    .set({ status: 'active', version: sql`version + 1` })
    .where(allOf(eq(users.id, invited.id), eq(users.status, 'invited')))
    .returning();
  if (activated.length === 0) throw notOpen();
  await workAs(work, await loadActor(work, invited.id)).record('user.activated', invited);
  return theRow(activated);
}

/** Returns no session token for someone who is signed in already: theirs moves to the new company. */
export async function acceptInvitation(
  context: Context,
  exchange: Exchange,
  { token, password, code }: ActivateBody,
): Promise<{ codes: string[]; sessionToken?: string }> {
  const { request } = exchange;
  const invitee = await openInvitation(context, token);
  const { person, user, company, secret } = invitee;

  async function join(work: Work, credentials?: Credentials): Promise<UserRow> {
    await spendLink(work, 'invitation', token);
    return activateUser(work, user, credentials);
  }
  async function joinAndSignIn(work: Work, credentials?: Credentials): Promise<string> {
    const active = await join(work, credentials);
    await rememberDevice(work, exchange, person.id);
    return signIn(work, request, active, await loadActor(work, user.id));
  }

  if (!person.passwordHash) {
    if (!password) throw invalid({ password: 'Choose a password.' });
    await requireStrongPassword(context, password, [person.email, user.name, company.name]);
    const { stored, codes } = enrolAuthenticator(context, secret, code);
    const credentials = { ...stored, totpSecret: secret, passwordHash: await hashPassword(password) };
    return { codes, sessionToken: await context.transact((work) => joinAndSignIn(work, credentials)) };
  }
  if (context.actor.personId === person.id) {
    await context.transact(async (work) =>
      switchSession(work, request, await join(work), await loadActor(work, user.id)),
    );
    return { codes: [] };
  }
  if (!password || !(await needsCredentials(context, invitee))) {
    throw unauthorized(`Sign in as ${person.email} to accept this invitation.`);
  }
  const proven = await provePassword(context, request, person.email, password);
  return { codes: [], sessionToken: await withCode(context, request, proven, code ?? '', joinAndSignIn) };
}
