import { z } from 'zod';
import { t } from '@contract/i18n';
import {
  basicAuth,
  callService,
  ServiceProblem,
  shorten,
  ticketGone,
  tryJson,
  type Answer,
  type Request,
} from '../calls';
import type { Connection } from '../kind';
import { freshAccessToken } from '../tokens';
import { consent } from './consent';

const Refusal = z.object({
  errorMessages: z.array(z.string()).default([]),
  errors: z.record(z.string(), z.string()).default({}),
});

export const DATA_CENTER = 'jira-data-center';
export const isDataCenter = ({ kind }: Connection): boolean => kind.key === DATA_CENTER;

async function entranceOf(connection: Connection): Promise<{ base: string; authorization: string }> {
  const { settings, secrets, app } = connection;
  if (isDataCenter(connection)) return { base: String(settings.site), authorization: `Bearer ${secrets.token}` };
  if (!secrets.accessToken) {
    return {
      base: settings.cloudId
        ? `${app?.apiUrl ?? consent.apiUrl}/ex/jira/${String(settings.cloudId)}`
        : String(settings.site),
      authorization: basicAuth(String(settings.email), secrets.token),
    };
  }
  if (!app) throw new ServiceProblem('setup', t('The firm has removed its Atlassian app. Paste an API token instead.'));
  const cloudId = (JSON.parse(secrets.cloudIds ?? '{}') as Record<string, string>)[String(settings.site)];
  if (!cloudId)
    throw new ServiceProblem(
      'setup',
      t('The consent does not cover {site}. Connect with Jira Cloud again.', { site: String(settings.site) }),
    );
  return {
    base: `${app.apiUrl}/ex/jira/${cloudId}`,
    authorization: `Bearer ${await freshAccessToken(connection)}`,
  };
}

export async function callJira(connection: Connection, path: string, request: Request = {}): Promise<Answer> {
  const { base, authorization } = await entranceOf(connection);
  const answer = await callService(
    connection.runtime,
    'Jira',
    `${base}/rest/api/${isDataCenter(connection) ? 2 : 3}/${path}`,
    {
      ...request,
      headers: { authorization },
    },
  );
  const { status, headers } = answer;
  // With an expired token Jira may answer 200, as it would a stranger.
  if (status === 401 || headers.get('x-seraph-loginreason')?.includes('FAILED')) {
    const message = t(
      'Jira does not accept the credentials: they are wrong, expired or revoked. Connect again, or paste a new API token.',
    );
    throw new ServiceProblem('setup', message);
  }
  if (answer.ok) return answer;
  const { errorMessages = [], errors = {} } = tryJson(answer, Refusal) ?? {};
  const said = shorten([...errorMessages, ...Object.values(errors)].join(' ') || String(status), 400);
  const project = String(connection.settings.project);
  if (status === 404 && /^issue\/\d/.test(path)) {
    await callJira(connection, 'myself');
    throw ticketGone('Jira');
  }
  if (status === 409)
    throw new ServiceProblem(
      'later',
      t('Jira met another change to this ticket ({said}). It is tried again.', { said }),
    );
  if ([400, 413, 422].includes(status))
    throw new ServiceProblem(
      'refused',
      t('Jira refused this: {said} Correct that in Jira or under “Further fields”, then retry.', { said }),
    );
  if (status === 403)
    throw new ServiceProblem(
      'setup',
      t('Jira refused ({said}). Let this account create, edit, comment on and move issues in {project}.', {
        said,
        project,
      }),
    );
  throw new ServiceProblem(
    'setup',
    t('Jira shows no project {project} to this account. Check the site’s address, the key and the account’s access.', {
      project,
    }),
  );
}
