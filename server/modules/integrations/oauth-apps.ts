import { eq } from 'drizzle-orm';
import { integrationCalls } from '@contract/calls/integrations';
import { t } from '@contract/i18n';
import { OAUTH_CALLBACK_PATH } from '@contract/integrations';
import { OauthApp } from '@contract/schemas/integrations';
import type { Context } from '../../platform/context';
import { invalid, notFound } from '../../platform/errors';
import { command, read, type Route } from '../../platform/http/route';
import { addressProblem } from '../../platform/outbound/addresses';
import { oauthApps } from '../../schema/integrations';
import { KINDS, kindWithId } from './kinds';

async function listApps({ db, runtime }: Context): Promise<OauthApp[]> {
  const stored = await db.select().from(oauthApps);
  const callbackUrl = runtime.config.publicUrl + OAUTH_CALLBACK_PATH;
  return KINDS.flatMap(({ id, key, name, consent }) =>
    consent ? { id, name, callbackUrl, clientId: '', ...consent, ...stored.find(({ kind }) => kind === key) } : [],
  );
}

const forAdmin = { roles: ['admin'] } as const;

export const oauthAppRoutes: Route[] = [
  read(integrationCalls['GET /settings/oauthapps'], { ...forAdmin }, async ({ context }) => ({
    apps: await listApps(context),
  })),
  command(
    integrationCalls['POST /settings/oauthapps/:id'],
    {
      ...forAdmin,
    },
    async ({ work, params, body: { clientId, clientSecret, ...addresses } }) => {
      const { db, runtime } = work;
      const kind = kindWithId(params.id);
      if (!kind?.consent) throw notFound('kind of integration');
      const [before] = await db.delete(oauthApps).where(eq(oauthApps.kind, kind.key)).returning();
      await work.record('settings.oauth-app-changed', null, [kind.key]);
      if (!clientId) return { apps: await listApps(work) };

      const urls = { authUrl: kind.consent.authUrl, apiUrl: kind.consent.apiUrl };
      for (const name of ['authUrl', 'apiUrl'] as const) {
        urls[name] = (addresses[name] ?? before?.[name])?.replace(/\/+$/, '') || urls[name];
        const problem = addressProblem(urls[name], runtime.config.outboundAllow);
        if (problem) throw invalid({ [name]: problem });
      }
      const secret = clientSecret
        ? runtime.secrets.encrypt(clientSecret)
        : before?.authUrl === urls.authUrl && before.secret;
      if (!secret) throw invalid({ clientSecret: t('This is required.') });
      await db.insert(oauthApps).values({ kind: kind.key, clientId, secret, ...urls });
      return { apps: await listApps(work) };
    },
  ),
];
