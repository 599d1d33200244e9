import { eq, gt, isNull } from 'drizzle-orm';
import { DAY_MS, INVITATION_DAYS } from '@contract/constants';
import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import type { Reference } from '@contract/schemas/common';
import { brandingFor } from '../../access/firm';
import { mailTo } from '../../access/languages';
import { hasAdmin } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf, anyOf, referenceTo, selectable } from '../../platform/database/sql';
import type { ApiError } from '../../platform/errors';
import type { Job } from '../../platform/jobs/job';
import { customers, type CustomerRow } from '../../schema/companies';
import { companyOfUser, links, people, users, type PersonRow, type UserRow } from '../../schema/users';
import { limitMail } from './guessing';
import { deadLink, expireLinks, findLink, issueLink, linkUrl, openLink } from './links';
import { newTotpSecret } from './second-factor';

export interface Invitee {
  user: UserRow;
  person: PersonRow;
  company: Reference;
  invitedBy: Reference | null;
}

export const notOpen = (): ApiError =>
  deadLink('link-withdrawn', t('This invitation is no longer open. Ask whoever invited you for a new one.'));

async function findInvitee({ db, actor }: Context, userId: string): Promise<Invitee | undefined> {
  const [invitee] = await db
    .select({
      user: users,
      person: people,
      company: companyOfUser,
      invitedBy: selectable(referenceTo(users, users.invitedById)),
    })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .where(
      allOf(
        eq(users.id, userId),
        eq(users.status, 'invited'),
        anyOf(isNull(users.endsOn), gt(users.endsOn, actor.today)),
      ),
    );
  return invitee;
}

export function issueInvitation(work: Work, userId: string): Promise<string> {
  const secret = work.runtime.secrets.encrypt(newTotpSecret());
  return issueLink(work, 'invitation', INVITATION_DAYS * DAY_MS, { userId, secret });
}

/** Mails a new link, and ends the earlier ones. */
export async function reissueInvitation(work: Work, user: UserRow): Promise<void> {
  await expireLinks(work, eq(links.userId, user.id));
  await work.record('user.invited-again', user);
}

/** For the holder of an expired link. The new one goes to the invited address, not to them. */
export async function renewInvitation(work: Work, token: string): Promise<void> {
  const userId = (await findLink(work, 'invitation', token))?.userId;
  const invitee = userId && (await findInvitee(work, userId));
  if (!invitee) throw notOpen();
  await limitMail(work, invitee.person.email);
  await work.record('user.invited-again', invitee.user);
}

export async function openInvitation(context: Context, token: string): Promise<Invitee & { secret: string }> {
  const link = await openLink(context, 'invitation', token);
  const invitee = link.userId && (await findInvitee(context, link.userId));
  if (!invitee || !link.secret) throw notOpen();
  return { ...invitee, secret: context.runtime.secrets.decrypt(link.secret) };
}

/** The customer whose first admin this invitee is to be, and whose details they are asked for. */
export async function customerToComplete(context: Context, user: UserRow): Promise<CustomerRow | undefined> {
  if (!user.customerId || !holdsRole(user, 'customer-admin') || (await hasAdmin(context, user))) return undefined;
  return (await context.db.select().from(customers).where(eq(customers.id, user.customerId)))[0];
}

/** The token is made here rather than in the command, so that it never rests in the job queue. */
export const mailInvitation: Job = {
  name: 'mail-invitation',
  lane: 'mail',
  on: ['user.invited', 'user.invited-again'],
  async run(context, { id }) {
    const invitee = await findInvitee(context, id);
    if (!invitee) return;
    const { user, person, company, invitedBy } = invitee;
    const branding = await brandingFor(context.db, user);
    const token = await context.transact((work) => issueInvitation(work, user.id));
    await mailTo(context, { email: person.email, customerId: user.customerId }, () => ({
      branding,
      subject: t('Your invitation to {branding}', { branding: branding.displayName }),
      paragraphs: [
        t('Hello {user},', { user: user.name }),
        t('{invitedBy} has invited you to join {company} on the {branding} portal.', {
          invitedBy: invitedBy?.name ?? branding.displayName,
          company: company.name,
          branding: branding.displayName,
        }),
        t('The link works once, within {days} days. You will set up a passkey or an authenticator app.', {
          days: INVITATION_DAYS,
        }),
      ],
      action: { label: t('Activate your account'), url: linkUrl(context, 'activate', token) },
    }));
  },
};
