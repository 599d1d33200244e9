import { eq, isNull, sql } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { DAY_MS } from '@contract/constants';
import { MESSAGES } from '@contract/messages';
import type { ActivateBody, ActivationDetails } from '@contract/schemas/auth';
import type { Reference } from '@contract/schemas/common';
import { loadActor } from '../../access/actors';
import { brandingFor } from '../../access/firm';
import { workAs, type Context, type Work } from '../../platform/context';
import { allOf, referenceTo, selectable, theRow } from '../../platform/database/sql';
import { conflict, invalid, unauthorized } from '../../platform/errors';
import type { Job } from '../../platform/jobs/job';
import { companyOfUser, people, users, type PersonRow, type UserRow } from '../../schema/users';
import { deadLink, issueLink, openLink, spendLink } from './links';
import { hashPassword, requireStrongPassword } from './passwords';
import { newRecoveryCodes, newTotpSecret, otpauthUrl, stepOfCode } from './second-factor';
import { signIn } from './sessions';

const INVITATION_DAYS = 7;

interface Invitee {
  user: UserRow;
  person: PersonRow;
  company: Reference;
  invitedBy: Reference | null;
}

export interface Credentials {
  passwordHash: string;
  totpSecret: string;
  totpStep: number;
  recoveryCodeHashes: string[];
}

async function findInvitee({ db }: Context, userId: string): Promise<Invitee | undefined> {
  const [invitee] = await db
    .select({
      user: users,
      person: people,
      company: companyOfUser,
      invitedBy: selectable(referenceTo(users, users.invitedById)),
    })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .where(allOf(eq(users.id, userId), eq(users.status, 'invited')));
  return invitee;
}

export function issueInvitation(work: Work, userId: string): Promise<string> {
  const secret = work.runtime.secrets.encrypt(newTotpSecret());
  return issueLink(work, 'invitation', INVITATION_DAYS * DAY_MS, { userId, secret });
}

/** The token is made here rather than in the command, so that it never rests in the job queue. */
export const mailInvitation: Job = {
  name: 'mail-invitation',
  lane: 'mail',
  on: ['user.invited'],
  async run(context, { id }) {
    const invitee = await findInvitee(context, id);
    if (!invitee) return;
    const { user, person, company, invitedBy } = invitee;
    const branding = await brandingFor(context.db, user);
    const token = await context.transact((work) => issueInvitation(work, user.id));
    await context.runtime.mailer.send({
      to: person.email,
      branding,
      subject: `Your invitation to ${branding.displayName}`,
      paragraphs: [
        `Hello ${user.name},`,
        `${invitedBy?.name ?? branding.displayName} has invited you to join ${company.name} on the ${branding.displayName} portal.`,
        `The link works once, within ${INVITATION_DAYS} days. Have an authenticator app at hand.`,
      ],
      action: {
        label: 'Activate your account',
        url: `${context.runtime.config.publicUrl}/auth/activate?token=${token}`,
      },
    });
  },
};

async function openInvitation(context: Context, token: string): Promise<Invitee & { secret: string }> {
  const link = await openLink(context, 'invitation', token);
  const invitee = link.userId && (await findInvitee(context, link.userId));
  if (!invitee || !link.secret) throw deadLink('link-used', 'This invitation is no longer open.');
  return { ...invitee, secret: context.runtime.secrets.decrypt(link.secret) };
}

export async function describeInvitation(context: Context, token: string): Promise<ActivationDetails> {
  const { user, person, company, invitedBy, secret } = await openInvitation(context, token);
  const { displayName } = await brandingFor(context.db, user);
  return {
    email: person.email,
    name: user.name,
    companyName: company.name,
    invitedBy: invitedBy?.name ?? null,
    ...(!person.passwordHash && { secret, otpauthUrl: otpauthUrl(secret, displayName, person.email) }),
  };
}

/** Makes an invited user active. `credentials` are for a person who has no sign-in yet. */
export async function activateUser(work: Work, invited: UserRow, credentials?: Credentials): Promise<UserRow> {
  if (credentials) {
    const enrolled = await work.db
      .update(people)
      .set({ ...credentials, totpSecret: work.runtime.secrets.encrypt(credentials.totpSecret) })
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
  if (activated.length === 0) throw deadLink('link-used', 'This invitation is no longer open.');
  await workAs(work, await loadActor(work, invited.id)).record('user.activated', invited);
  return theRow(activated);
}

async function enrol(
  context: Context,
  { user, person, company, secret }: Invitee & { secret: string },
  { password, code }: ActivateBody,
): Promise<{ credentials: Credentials; codes: string[] }> {
  if (!password) throw invalid({ password: 'Choose a password.' });
  await requireStrongPassword(context, password, [person.email, user.name, company.name]);
  const totpStep = stepOfCode(secret, code ?? '', context.now);
  if (totpStep === undefined) throw invalid({ code: MESSAGES.wrongCode });
  const { codes, hashes } = newRecoveryCodes();
  return {
    codes,
    credentials: {
      passwordHash: await hashPassword(password),
      totpSecret: secret,
      totpStep,
      recoveryCodeHashes: hashes,
    },
  };
}

export async function acceptInvitation(
  context: Context,
  request: FastifyRequest,
  body: ActivateBody,
): Promise<{ codes: string[]; sessionToken: string }> {
  const invitee = await openInvitation(context, body.token);
  const hasSignIn = invitee.person.passwordHash !== null;
  if (hasSignIn && context.actor.personId !== invitee.person.id) {
    throw unauthorized(`Sign in as ${invitee.person.email} to accept this invitation.`);
  }
  const enrolment = hasSignIn ? undefined : await enrol(context, invitee, body);
  return context.transact(async (work) => {
    await spendLink(work, 'invitation', body.token);
    const user = await activateUser(work, invitee.user, enrolment?.credentials);
    return {
      codes: enrolment?.codes ?? [],
      sessionToken: await signIn(work, request, user, await loadActor(work, user.id)),
    };
  });
}
