import { desc, eq } from 'drizzle-orm';
import { DAY_MS, LOCKDOWN_DAYS } from '@contract/constants';
import { formatInstant } from '@contract/dates';
import { localized, t } from '@contract/i18n';
import { brandingFor } from '../../access/firm';
import { mailTo } from '../../access/languages';
import { auditEntries } from '../../platform/audit';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import type { RecordedEvent } from '../../platform/jobs/publishing';
import type { Mail } from '../../platform/mail/template';
import { people, type PersonRow } from '../../schema/users';
import { issueLink, linkUrl } from './links';
import { erasePeople, loadPerson, membershipsOf } from './people';
import { issueResetUrl } from './recovery';

// Links are made here rather than in the commands, so that no token rests in the job queue.

type Letter = Partial<Mail> & Pick<Mail, 'subject' | 'paragraphs'>;

async function mailPerson(context: Context, person: PersonRow, write: () => Letter | Promise<Letter>): Promise<void> {
  const [user] = await membershipsOf(context, person.id);
  const branding = await brandingFor(context.db, user ?? {});
  await mailTo(context, person, async () => {
    const { paragraphs, ...mail } = await write();
    const greeting = user ? t('Hello {user},', { user: user.name }) : t('Hello,');
    return { branding, ...mail, paragraphs: [greeting, ...paragraphs] };
  });
}

const RESET_REASONS: Record<string, [subject: string, text: string]> = localized(() => ({
  'person.reset-requested': [
    t('Reset your password'),
    t('Someone asked to reset your password. If it was not you, ignore this mail.'),
  ],
  'person.locked-down': [
    t('Your account is locked down'),
    t(
      'Every sign-in has ended, and your API tokens and recovery codes no longer work. Choose a new password to open your account again, then make new recovery codes under Your account.',
    ),
  ],
  'person.second-factor-reset': [
    t('Set up a new authenticator'),
    t('An administrator has reset your authenticator. Choose a password and set up a new one.'),
  ],
}));

const mailReset: Job = {
  name: 'mail-reset',
  lane: 'mail',
  on: Object.keys(RESET_REASONS),
  async run(context, { id, action }) {
    const [person] = await context.db.select().from(people).where(eq(people.id, id));
    const reason = (): string[] => RESET_REASONS[action] ?? [];
    if (!person?.passwordHash) return;
    const memberships = await membershipsOf(context, id);
    if (memberships.every(({ status }) => status === 'removed')) return;
    await mailPerson(context, person, async () => ({
      subject: reason()[0] ?? '',
      paragraphs: [...reason().slice(1), t('The link works once, within an hour.')],
      action: { label: t('Choose a password'), url: await context.transact((work) => issueResetUrl(work, person)) },
    }));
  },
};

/** What a person is told of, with a lockdown link. Each is the mail's subject. */
const NOTICES: Record<string, string> = localized(() => ({
  'person.new-device': t('You signed in from a new device'),
  'person.password-changed': t('Your password was changed'),
  'person.password-reset': t('Your password was reset'),
  'person.second-factor-changed': t('Your authenticator was replaced'),
  'person.factor-added': t('A passkey or an authenticator was added to your account'),
  'person.factor-removed': t('A passkey or an authenticator was removed from your account'),
  'person.recovery-codes-renewed': t('Your recovery codes were replaced'),
  'person.recovery-code-used': t('One of your recovery codes was used'),
  'person.address-change-requested': t('A change of your email address was asked for'),
  'person.address-changed': t('Your email address was changed'),
  'person.token-created': t('An API token was made for your account'),
  'person.scim-token-made': t('Your account made a company’s SCIM token'),
  'person.sso-linked': t('Your account was linked for single sign-on'),
  'person.sso-changed': t('Your account changed a company’s single sign-on'),
  'person.company-deleted': t('Your account deleted a company'),
  'person.recovered': t('The portal’s operator reset your sign-in'),
}));

async function whenAndWhere({ db }: Context, person: PersonRow, { action }: RecordedEvent): Promise<string> {
  const [entry] = await db
    .select()
    .from(auditEntries)
    .where(allOf(eq(auditEntries.recordId, person.id), eq(auditEntries.action, action)))
    .orderBy(desc(auditEntries.sequence))
    .limit(1);
  if (!entry) return '';
  const zone = person.timeZone ?? 'UTC';
  return entry.ip
    ? ` ${t('on {createdAt} ({zone}), from {ip}', { createdAt: formatInstant(entry.createdAt, zone), zone, ip: entry.ip })}`
    : ` ${t('on {createdAt} ({zone})', { createdAt: formatInstant(entry.createdAt, zone), zone })}`;
}

const mailNotice: Job = {
  name: 'mail-security-notice',
  lane: 'mail',
  on: Object.keys(NOTICES),
  async run(context, event) {
    const person = await loadPerson(context, event.id);
    const subject = (): string => NOTICES[event.action] ?? '';
    const isMuted = event.action === 'person.new-device' && person.mutedMail.includes('new-device');
    if (!person.passwordHash || isMuted) return;
    const to = (event.action === 'person.address-changed' && person.previousEmail) || person.email;
    const token = await context.transact((work) =>
      issueLink(work, 'lockdown', LOCKDOWN_DAYS * DAY_MS, { personId: person.id, email: to }),
    );
    await mailPerson(context, person, async () => ({
      to,
      subject: subject(),
      paragraphs: [
        `${subject()}${await whenAndWhere(context, person, event)}.`,
        t(
          'If this was you, there is nothing to do. If not, lock your account down: that revokes your API tokens and recovery codes, undoes recent changes to your authenticators and passkeys, and ends every sign-in until you reset your password. The link works for {days} days.',
          { days: LOCKDOWN_DAYS },
        ),
      ],
      action: { label: t('This wasn’t me'), url: linkUrl(context, 'lockdown', token) },
    }));
  },
};

const mailAddressLink: Job = {
  name: 'mail-address-link',
  lane: 'mail',
  on: ['person.address-change-requested'],
  async run(context, { id }) {
    const person = await loadPerson(context, id);
    const email = person.pendingEmail;
    if (!email) return;
    const token = await context.transact((work) => issueLink(work, 'address', DAY_MS, { personId: id, email }));
    await mailPerson(context, person, () => ({
      to: email,
      subject: t('Confirm your new email address'),
      paragraphs: [t('Confirm that you want to sign in with this address. The link works once, within a day.')],
      action: { label: t('Confirm this address'), url: linkUrl(context, 'address', token) },
    }));
  },
};

const erase = (context: Context, { id }: RecordedEvent): Promise<void> =>
  context.transact((work) => erasePeople(work, [id]));

/** The address is needed for this one last mail, and is erased after it. */
const mailFarewell: Job = {
  name: 'mail-farewell',
  lane: 'mail',
  on: ['person.deleted'],
  async run(context, event) {
    const person = await loadPerson(context, event.id);
    if (person.email.endsWith('@deleted.invalid')) return;
    await mailPerson(context, person, async () => ({
      subject: t('Your account was deleted'),
      paragraphs: [
        t('Your account was deleted{context}. Nobody can sign in to it.', {
          context: await whenAndWhere(context, person, event),
        }),
        t('If this was not you, tell your administrator, who can invite you again.'),
      ],
    }));
    await erase(context, event);
  },
  giveUp: erase,
};

export const securityMailJobs: Job[] = [mailReset, mailNotice, mailAddressLink, mailFarewell];
