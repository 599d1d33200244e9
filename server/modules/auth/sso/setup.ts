import { eq, isNull, not } from 'drizzle-orm';
import { DAY_MS, INVITATION_DAYS } from '@contract/constants';
import type { SsoChanges, SsoSetup } from '@contract/schemas/sso';
import { brandingFor } from '../../../access/firm';
import { employerOf, isAdminOf, userScope, worksFor } from '../../../access/users';
import type { Context, Work } from '../../../platform/context';
import { ALL_ROWS, allOf, among, lockName, selectable, theRow } from '../../../platform/database/sql';
import { invalid, messageOf, notFound } from '../../../platform/errors';
import type { Job } from '../../../platform/jobs/job';
import { addressProblem } from '../../../platform/outbound/addresses';
import { changedFields } from '../../../platform/resource/resource';
import { ssoIdentities, ssoProviders, type SsoProviderRow } from '../../../schema/sign-on';
import { links, people, sessions, users } from '../../../schema/users';
import { expireLinks, issueLink, linkUrl } from '../links';
import { endSessions } from '../sessions';
import { asConfirmed, confirmPassword } from '../sign-in';
import { requireProvider } from './attempt';
import { callbackUrl, discover } from './protocol';
import { identityOf, providerOf } from './rules';

const isLinked = among(users.id, ssoIdentities.userId, ALL_ROWS);
const colleaguesOf = ({ actor }: Context) => allOf(worksFor(employerOf(actor)), eq(users.status, 'active'));

export async function describeSetup(context: Context): Promise<SsoSetup> {
  const provider = (await providerOf(context, employerOf(context.actor))) ?? null;
  const colleagues = await context.db
    .select({ id: users.id, name: users.name, email: people.email, isLinked: selectable(isLinked) })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .where(allOf(colleaguesOf(context), userScope.where(context.actor)))
    .orderBy(users.name, users.id);
  return { provider, callbackUrl: callbackUrl(context.runtime), users: colleagues };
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

export async function saveProvider(context: Context, { password, clientSecret, ...chosen }: SsoChanges): Promise<void> {
  const { runtime, actor } = context;
  const person = await confirmPassword(context, password);
  const company = employerOf(actor);
  const problem = chosen.issuer.includes('/.well-known/')
    ? 'Give the issuer itself: leave out /.well-known and what follows.'
    : addressProblem(chosen.issuer, runtime.config.outboundAllow);
  if (problem) throw invalid({ issuer: problem });
  const stored = await providerOf(context, company);
  const secret = clientSecret
    ? runtime.secrets.encrypt(clientSecret)
    : stored?.issuer === chosen.issuer && stored.secret;
  if (!secret) throw invalid({ clientSecret: 'This is required.' });
  // An admin must be able to lift the rule while the provider is down.
  if (stored?.issuer !== chosen.issuer)
    await discover(runtime, { ...chosen, secret }).catch((error: unknown) =>
      Promise.reject(invalid({ issuer: messageOf(error) })),
    );

  await asConfirmed(context, person, async (work) => {
    const { db } = work;
    await lockName(db, 'sso-providers');
    const before = await providerOf(work, company);
    const [namesake] = await db.select().from(ssoProviders).where(eq(ssoProviders.handle, chosen.handle));
    if (namesake && namesake.id !== before?.id) throw invalid({ handle: 'This name is taken.' });
    const kept = before?.issuer === chosen.issuer ? before : undefined;
    if (before && !kept) await dropProvider(work, before);
    const values = { ...chosen, secret };
    const saved = kept
      ? await db.update(ssoProviders).set(values).where(eq(ssoProviders.id, kept.id)).returning()
      : await db
          .insert(ssoProviders)
          .values({ ...values, ...company, createdAt: work.now })
          .returning();
    // They have just given their password, so it is their way back in.
    await db.update(ssoIdentities).set({ isOnlyWay: false }).where(eq(ssoIdentities.userId, actor.userId));
    if (chosen.isRequired && !kept?.isRequired) {
      if (!(await identityOf(work, actor.userId)))
        throw invalid({ isRequired: 'Save without this first, and link your own account to show that it works.' });
      await enforce(work);
    }
    await work.record('sso.changed', theRow(saved), changedFields(before ?? {}, values));
    await work.record('person.sso-changed', person);
  });
}

export async function removeProvider(context: Context, password: string): Promise<void> {
  const person = await confirmPassword(context, password);
  await asConfirmed(context, person, async (work) => {
    const provider = await requireProvider(work, employerOf(work.actor));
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
    await context.runtime.mailer.send({
      to,
      branding: await brandingFor(context.db, user),
      subject: 'Link your account for single sign-on',
      paragraphs: [
        `Hello ${user.name},`,
        `Your company signs in to the portal with single sign-on, under the name “${provider.handle}”. Link your work account once to use it.`,
        `The link works once, within ${INVITATION_DAYS} days.`,
      ],
      action: { label: 'Link my account', url: linkUrl(context, 'sso', token) },
    });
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
