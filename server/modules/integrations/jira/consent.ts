import { z } from 'zod';
import { localized, t } from '@contract/i18n';
import type { Runtime } from '../../../platform/context';
import { callService, jsonOf, ServiceProblem } from '../calls';
import type { Consent, OauthClient, Secrets } from '../kind';
import { secretsOfGrant } from '../tokens';

const Tokens = z.object({ access_token: z.string(), refresh_token: z.string(), expires_in: z.number() });

async function askForTokens(runtime: Runtime, app: OauthClient, grant: object): Promise<Secrets> {
  const body = { ...grant, client_id: app.clientId, client_secret: app.clientSecret };
  const answer = await callService(runtime, 'Atlassian', `${app.authUrl}/oauth/token`, { body });
  if (!answer.ok) {
    const advice = t('Connect with Jira Cloud again. If that fails, ask the firm to check its Atlassian app.');
    throw new ServiceProblem(
      'setup',
      t('Atlassian does not honor this consent: it has expired or was revoked. {advice}', { advice }),
    );
  }
  return secretsOfGrant(runtime, jsonOf(answer, Tokens));
}

export const consent: Consent = localized(() => ({
  help: t(
    'Create an OAuth 2.0 (3LO) app in Atlassian’s developer console with this callback address and the scopes read:jira-work, write:jira-work and read:jira-user. Share it under Distribution, or only its owner can consent.',
  ),
  authUrl: 'https://auth.atlassian.com',
  apiUrl: 'https://api.atlassian.com',
  url: ({ authUrl, clientId, callbackUrl }, state) =>
    `${authUrl}/authorize?${new URLSearchParams({
      audience: 'api.atlassian.com',
      client_id: clientId,
      scope: 'read:jira-work write:jira-work read:jira-user offline_access',
      redirect_uri: callbackUrl,
      response_type: 'code',
      prompt: 'consent',
      state,
    })}`,
  grant: askForTokens,
  async finish(runtime, app, code, settings) {
    const secrets = await askForTokens(runtime, app, {
      grant_type: 'authorization_code',
      code,
      redirect_uri: app.callbackUrl,
    });
    const headers = { authorization: `Bearer ${secrets.accessToken}` };
    const answer = await callService(runtime, 'Atlassian', `${app.apiUrl}/oauth/token/accessible-resources`, {
      headers,
    });
    const sites = jsonOf(answer, z.array(z.object({ id: z.string(), url: z.url({ protocol: /^https?$/ }) })));
    const site = settings.site ? sites.find(({ url }) => url === settings.site) : sites[0];
    if (!site)
      throw new ServiceProblem(
        'setup',
        t('The consent does not cover {site}. Connect again and choose it.', {
          site: String(settings.site ?? t('any Jira site')),
        }),
      );
    const cloudIds = JSON.stringify(Object.fromEntries(sites.map(({ url, id }) => [url, id])));
    return { secrets: { ...secrets, cloudIds }, settings: { site: site.url } };
  },
}));
