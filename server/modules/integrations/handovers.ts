import { eq, gt, inArray, lt } from 'drizzle-orm';
import { integrationCalls } from '@contract/calls/integrations';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { INTEGRATORS } from '@contract/integrations';
import { actsAs, SELLERS } from '@contract/roles';
import { siteFor } from '../../access/firm';
import { integrationScope } from '../../access/integrations';
import { employerOf } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { ApiError, conflict, forbidden } from '../../platform/errors';
import { command, post, read, type Route } from '../../platform/http/route';
import { hashToken, randomToken } from '../../platform/secrets';
import { handovers, type HandoverRow, type IntegrationRow } from '../../schema/integrations';
import { showIntegration } from './catalog';
import { oauthClientFor } from './connection';
import { asProblem } from './health';
import type { Kind } from './kind';
import { kindOf, kindWithId } from './kinds';
import { partnerPortalAddress, partnerPortalEntry, publicKeys } from './partner-portal';
import { keepConsent } from './settings';

type Purpose = HandoverRow['purpose'];
const LOGIN_URL = '/api/handover';

async function issue({ db, actor, now }: Work, purpose: Purpose, targetId?: string): Promise<string> {
  const token = randomToken();
  const expiresAt = addMilliseconds(now, purpose === 'consent' ? 15 * MINUTE_MS : MINUTE_MS);
  await db.delete(handovers).where(lt(handovers.expiresAt, now));
  await db
    .insert(handovers)
    .values({ tokenHash: hashToken(token), userId: actor.userId, purpose, targetId, expiresAt });
  return token;
}

/** A token works once, for the user who asked for it. */
async function spend({ db, actor, now }: Context, token: string, ...purposes: Purpose[]): Promise<HandoverRow> {
  const { tokenHash, userId, purpose, expiresAt } = handovers;
  const [spent] = await db
    .delete(handovers)
    .where(
      allOf(eq(tokenHash, hashToken(token)), eq(userId, actor.userId), inArray(purpose, purposes), gt(expiresAt, now)),
    )
    .returning();
  if (!spent)
    throw new ApiError(400, 'link-expired', t('This hand-over has expired or was used already. Start it again.'));
  return spent;
}

async function targetOf(context: Context, id: string): Promise<{ kind: Kind; row?: IntegrationRow }> {
  if (!actsAs(context.actor, ...INTEGRATORS)) throw forbidden();
  const kind = kindWithId(id);
  if (kind) return { kind };
  const row = await integrationScope.load(context, id);
  return { kind: kindOf(row), row };
}

/** The provider's consent screen. Where the firm has no app there, it is the portal's own form. */
async function integrationEntry(work: Work, id: string): Promise<string> {
  const { kind } = await targetOf(work, id);
  const app = await oauthClientFor(work, kind.key);
  if (!kind.consent || !app)
    return `${await siteFor(work, employerOf(work.actor))}/app/integrations/${id}?tab=settings`;
  return kind.consent.url(app, await issue(work, 'consent', id));
}

async function finishConsent(context: Context, state: string, code: string): Promise<string> {
  const { kind, row } = await targetOf(context, (await spend(context, state, 'consent')).targetId as string);
  const app = await oauthClientFor(context, kind.key);
  if (!kind.consent || !app)
    throw conflict(t('The firm has removed its app for {kind}. Paste a token instead.', { kind: kind.name }));
  const given = await kind.consent.finish(context.runtime, app, code, row?.settings ?? {}).catch((error: unknown) => {
    throw new ApiError(409, 'service-refused', asProblem(context, error).message);
  });
  return context.transact(async (work) =>
    keepConsent(work, kind, row && (await integrationScope.lock(work, row.id)), given),
  );
}

const handingOver = { needsSignIn: true };

export const handoverRoutes: Route[] = [
  command(
    integrationCalls['POST /integrations/:id/authenticate'],
    {
      ...handingOver,
      roles: INTEGRATORS,
      subject: integrationScope,
    },
    async ({ work, params }) => {
      await targetOf(work, params.id);
      return { token: await issue(work, 'integration', params.id), loginUrl: LOGIN_URL };
    },
  ),
  command(integrationCalls['POST /ssoauth/partnerportal'], { ...handingOver, roles: SELLERS }, async ({ work }) => {
    await partnerPortalAddress(work);
    return { token: await issue(work, 'partner-portal'), loginUrl: LOGIN_URL };
  }),
  command(
    integrationCalls['POST /handover'],
    {
      roles: [...INTEGRATORS, ...SELLERS],
      needsSignIn: true,
    },
    async ({ work, body, response }) => {
      const { targetId } = await spend(work, body.token, 'integration', 'partner-portal');
      if (!targetId && !actsAs(work.actor, ...SELLERS)) throw forbidden();
      const redirect = targetId ? await integrationEntry(work, targetId) : await partnerPortalEntry(work);
      if (!targetId) await work.record('user.handed-to-partner-portal', { id: work.actor.userId });
      response.header('location', redirect);
      return { redirect };
    },
  ),
  post(
    integrationCalls['POST /integrations/consent'],
    {
      roles: INTEGRATORS,
      needsSignIn: true,
    },
    async ({ context, body }) => ({
      integration: await showIntegration(context, await finishConsent(context, body.state, body.code)),
    }),
  ),
  read(
    integrationCalls['GET /ssoauth/jwks'],
    {
      roles: 'anyone',
    },
    async ({ context }) => ({ keys: await publicKeys(context) }),
  ),
];
