import { eq, isNotNull, isNull, not } from 'drizzle-orm';
import { DAY_MS, INVITATION_DAYS } from '@contract/constants';
import { t } from '@contract/i18n';
import type { SsoChanges, SsoSetup } from '@contract/schemas/sso';
import { brandingFor, siteFor } from '../../../access/firm';
import { mailTo } from '../../../access/languages';
import { employerOf, isAdminOf, userScope, worksFor } from '../../../access/users';
import type { Context, Work } from '../../../platform/context';
import { allOf, among, lockName, selectable, theRow } from '../../../platform/database/sql';
import { invalid, notFound } from '../../../platform/errors';
import type { Job } from '../../../platform/jobs/job';
import { changedFields } from '../../../platform/resource/writer';
import { ssoIdentities, ssoProviders, type SsoProviderRow } from '../../../schema/sign-on';
import { links, people, sessions, users } from '../../../schema/users';
import { hasFactor } from '../factors';
import { expireLinks, issueLink, linkUrl } from '../links';
import { endSessions } from '../sessions';
import { asConfirmed, confirmPerson } from '../confirmation';
import { loadUser, requireProvider } from './attempt';
import { connectionOf } from './connection';
import { callbackUrl } from './protocol';
import { hasLinked, isLinked, providerOf } from './rules';
import { samlAt } from './saml';
import { describeCertificate } from './saml-metadata';

const colleaguesOf = ({ actor }: Context) => allOf(worksFor(employerOf(actor)), eq(users.status, 'active'));

export async function describeSetup(context: Context): Promise<SsoSetup> {
  const provider = (await providerOf(context, employerOf(context.actor))) ?? null;
  const colleagues = await context.db
    .select({ id: users.id, name: users.name, email: people.email, isLinked: selectable(isLinked) })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .where(allOf(colleaguesOf(context), userScope.where(context.actor)))
    .orderBy(users.name, users.id);
  const site = await siteFor(context, employerOf(context.actor));
  const certificates = (provider?.certificates ?? []).map(describeCertificate);
  return { provider, certificates, callbackUrl: callbackUrl(site), saml: samlAt(site), users: colleagues };
}

/** Unlinking everyone would shut out an admin who has nothing but the provider. */
async function requireOwnWayBack(work: Work, password?: string | null): Promise<void> {
  if (!password && !(await hasFactor(work, work.actor.personId)))
    throw invalid({
      password: t('This unlinks you too. Set a password with “Forgot your password?” first, and give it here.'),
    });
}

async function dropProvider(work: Work, provider: SsoProviderRow): Promise<void> {
  await endSessions(work, among(sessions.ssoUserId, ssoIdentities.userId, eq(ssoIdentities.providerId, provider.id)));
  await work.db.delete(ssoProviders).where(eq(ssoProviders.id, provider.id));
}

/** Ends the sign-ins that a password opened, and mails a link to those who would otherwise be shut out. */
async function enforce(work: Work): Promise<void> {
  const bound = allOf(colleaguesOf(work), not(isAdminOf(employerOf(work.actor))));
  await endSessions(work, allOf(isNull(sessions.ssoUserId), among(sessions.userId, users.id, bound)));
  for (const user of await work.db
    .select()
    .from(users)
    .where(allOf(bound, not(isLinked))))
    await work.record('user.sso-link-sent', user);
}

/** For a new client. Whoever is known by nothing but their subject is mailed a link. */
async function forgetSubjects(work: Work, { id }: SsoProviderRow): Promise<void> {
  const theirs = allOf(eq(ssoIdentities.providerId, id), isNotNull(ssoIdentities.subject));
  for (const { userId, stableId } of await work.db
    .update(ssoIdentities)
    .set({ subject: null })
    .where(theirs)
    .returning())
    if (!stableId && (await work.db.$count(users, allOf(eq(users.id, userId), colleaguesOf(work)))))
      await work.record('user.sso-link-sent', await loadUser(work, userId));
}

export async function saveProvider(context: Context, changes: SsoChanges): Promise<void> {
  const { actor } = context;
  const person = await confirmPerson(context, changes.password);
  const company = employerOf(actor);
  const stored = await providerOf(context, company);
  const { handle, protocol, isRequired, enforcesSecondFactor } = changes;
  const same = stored?.protocol === protocol ? stored : undefined;
  const { hasNewSubjects, ...connection } = await connectionOf(context.runtime, changes, same);
  const chosen = { handle, protocol, isRequired, enforcesSecondFactor, ...connection };

  await asConfirmed(context, person, async (work) => {
    const { db } = work;
    await lockName(db, 'sso-providers');
    const before = await providerOf(work, company);
    const [namesake] = await db.select().from(ssoProviders).where(eq(ssoProviders.handle, chosen.handle));
    if (namesake && namesake.id !== before?.id) throw invalid({ handle: t('This name is taken.') });
    const kept = before?.issuer === chosen.issuer && before.protocol === protocol ? before : undefined;
    if (before && !kept) await requireOwnWayBack(work, changes.password);
    if (before && !kept) await dropProvider(work, before);
    if (kept && hasNewSubjects) await forgetSubjects(work, kept);
    const saved = kept
      ? await db.update(ssoProviders).set(chosen).where(eq(ssoProviders.id, kept.id)).returning()
      : await db
          .insert(ssoProviders)
          .values({ ...chosen, ...company, createdAt: work.now })
          .returning();
    // They have just given their password, so it is their way back in.
    if (changes.password)
      await db.update(ssoIdentities).set({ isOnlyWay: false }).where(eq(ssoIdentities.userId, actor.userId));
    if (chosen.isRequired && !kept?.isRequired) {
      if (!(await hasLinked(work, actor.userId)))
        throw invalid({ isRequired: t('Save without this first, and link your own account to show that it works.') });
      await enforce(work);
    }
    await work.record('sso.changed', theRow(saved), changedFields(before ?? {}, chosen));
    await work.record('person.sso-changed', person);
  });
}

export async function removeProvider(context: Context, password?: string | null): Promise<void> {
  const person = await confirmPerson(context, password);
  await asConfirmed(context, person, async (work) => {
    const provider = await requireProvider(work, employerOf(work.actor));
    await requireOwnWayBack(work, password);
    await dropProvider(work, provider);
    await work.record('sso.removed', provider);
    await work.record('person.sso-changed', person);
  });
}

/** The link replaces the user's account at the provider, if they had one. */
export async function sendLink(work: Work, userId: string): Promise<void> {
  const [user] = await work.db
    .select()
    .from(users)
    .where(allOf(eq(users.id, userId), colleaguesOf(work)));
  if (!user) throw notFound('user');
  await requireProvider(work, user);
  await work.record('user.sso-link-sent', user);
}

export const mailSsoLink: Job = {
  name: 'mail-sso-link',
  lane: 'mail',
  on: ['user.sso-link-sent'],
  async run(context, { id }) {
    const [found] = await context.db
      .select({ user: users, to: people.email })
      .from(users)
      .innerJoin(people, eq(people.id, users.personId))
      .where(eq(users.id, id));
    const provider = found && (await providerOf(context, found.user));
    if (!found || !provider) return;
    const { user, to } = found;
    const token = await context.transact(async (work) => {
      await expireLinks(work, allOf(eq(links.userId, id), eq(links.kind, 'sso')));
      return issueLink(work, 'sso', INVITATION_DAYS * DAY_MS, { userId: id, personId: user.personId });
    });
    await mailTo(context, { email: to, customerId: user.customerId }, async () => ({
      branding: await brandingFor(context.db, user),
      subject: t('Link your account for single sign-on'),
      paragraphs: [
        t('Hello {user},', { user: user.name }),
        t(
          'Your company signs in to the portal with single sign-on, under the name “{handle}”. Link your work account once to use it.',
          { handle: provider.handle },
        ),
        t('The link works once, within {days} days.', { days: INVITATION_DAYS }),
      ],
      action: { label: t('Link my account'), url: linkUrl(context, 'sso', token) },
    }));
  },
};

/** A purged partner keeps its row, so nothing cascades. */
export const dropPurgedProvider: Job = {
  name: 'drop-purged-sso-provider',
  lane: 'general',
  on: ['vendor.purged'],
  async run({ db }, { id }) {
    await db.delete(ssoProviders).where(eq(ssoProviders.vendorId, id));
  },
};
