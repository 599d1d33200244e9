import { eq, lt, type SQL } from 'drizzle-orm';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { ApiError } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { hashToken, randomToken } from '../../platform/secrets';
import { links, type LinkRow } from '../../schema/users';

type LinkKind = LinkRow['kind'];

/** Returns the link's token, which is stored only as a hash. */
export async function issueLink(
  work: Work,
  kind: LinkKind,
  lifetimeMs: number,
  values: Partial<Pick<LinkRow, 'userId' | 'personId' | 'email' | 'secret'>> = {},
): Promise<string> {
  const token = randomToken();
  const expiresAt = addMilliseconds(work.now, lifetimeMs);
  await work.db.insert(links).values({ ...values, kind, tokenHash: hashToken(token), createdAt: work.now, expiresAt });
  return token;
}

export const deadLink = (code: string, message: string): ApiError => new ApiError(400, code, message);

function usable(link: LinkRow | undefined, { now }: Context): LinkRow {
  if (!link) throw deadLink('link-unknown', t('This link is not valid. Check that all of it was copied.'));
  if (link.usedAt) throw deadLink('link-used', t('This link has already been used.'));
  if (link.isRevoked || link.expiresAt <= now) throw deadLink('link-expired', t('This link has expired.'));
  return link;
}

const selectLink = ({ db }: Context, kind: LinkKind, token: string) =>
  db
    .select()
    .from(links)
    .where(allOf(eq(links.kind, kind), eq(links.tokenHash, hashToken(token))));

/** In the fragment a token reaches no log. An invitation's address is fixed, with a query. */
export const linkUrl = ({ runtime }: Context, page: string, token: string): string =>
  `${runtime.config.publicUrl}/auth/${page}${page === 'activate' ? '?' : '#'}token=${token}`;

/** Used and expired ones too. */
export async function findLink(context: Context, kind: LinkKind, token: string): Promise<LinkRow | undefined> {
  return (await selectLink(context, kind, token))[0];
}

/** Looks at a link and changes nothing. */
export async function openLink(context: Context, kind: LinkKind, token: string): Promise<LinkRow> {
  return usable(await findLink(context, kind, token), context);
}

export async function spendLink(work: Work, kind: LinkKind, token: string): Promise<LinkRow> {
  const link = usable((await selectLink(work, kind, token).for('update'))[0], work);
  await work.db.update(links).set({ usedAt: work.now }).where(eq(links.id, link.id));
  return link;
}

export async function expireLinks({ db }: Work, which: SQL): Promise<void> {
  await db.update(links).set({ isRevoked: true }).where(which);
}

/** A dead link is kept for a while, so that its holder can be told why it no longer works. */
export const removeOldLinks: Routine = {
  name: 'remove-old-links',
  async run({ db, now }) {
    await db.delete(links).where(lt(links.expiresAt, addMilliseconds(now, -90 * DAY_MS)));
  },
};
