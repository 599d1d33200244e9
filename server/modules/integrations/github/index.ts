import { z } from 'zod';
import { localized, t } from '@contract/i18n';
import { callService, jsonOf, ServiceProblem } from '../calls';
import type { Consent, Kind } from '../kind';
import { secretsOfGrant } from '../tokens';
import { callGithub } from './api';
import { issues, requireFitRepository, WRITE_GAP_MS } from './issues';

const API_URL = 'https://api.github.com';

const Tokens = z
  .object({ access_token: z.string(), refresh_token: z.string(), expires_in: z.coerce.number(), error: z.string() })
  .partial();

const grant: Consent['grant'] = async (runtime, app, values) => {
  const body = { ...values, client_id: app.clientId, client_secret: app.clientSecret };
  // A refusal is a 200 too.
  const tokens = jsonOf(
    await callService(runtime, 'GitHub', `${app.authUrl}/login/oauth/access_token`, { body }),
    Tokens,
  );
  if (tokens.access_token) return secretsOfGrant(runtime, tokens);
  throw new ServiceProblem(
    'setup',
    t('GitHub gave no token ({error}). Connect with GitHub again, or ask the firm to check its GitHub app.', {
      error: tokens.error,
    }),
  );
};

export const github: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000002',
  key: 'github',
  name: 'GitHub Issues',
  summary: t('A published finding becomes an issue. Closing it requests a retest.'),
  steps: [
    t('Choose a private repository that has issues switched on.'),
    t('Connect with GitHub, or paste a fine-grained token that may read and write that repository’s issues.'),
    t('Choose the projects and severities, and test the connection.'),
  ],
  fields: [
    {
      name: 'repository',
      label: t('Repository'),
      help: t('As owner/name'),
      isRequired: true,
      isPlace: true,
      check: (name) => !/^[\w-]+\/(?!\.+$)[\w.-]+$/.test(name) && t('Enter it as owner/name, such as acme/shop.'),
    },
    { name: 'token', label: t('Access token'), isRequired: true, isSecret: true, isCredential: true },
    {
      name: 'labels',
      label: t('Labels'),
      help: t('With commas between. One for the severity is added.'),
      initial: 'security',
    },
    { name: 'allowPublic', label: t('Findings may go to this repository even if it is public'), type: 'boolean' },
    {
      name: 'apiUrl',
      label: t('API address'),
      help: t('Change it only for GitHub Enterprise.'),
      initial: API_URL,
      ...{ isRequired: true, isAddress: true, isPlace: true, isAdvanced: true, isCredential: true },
    },
  ],
  gapMs: WRITE_GAP_MS,
  tracker: issues,

  async test(connection) {
    await requireFitRepository(connection);
    await callGithub(connection, '/issues?per_page=1');
    return t('The portal can read the issues of {repository}. The first ticket will show that it may write them.', {
      repository: String(connection.settings.repository),
    });
  },

  consent: {
    help: t(
      'Register an OAuth app under GitHub’s developer settings, with this callback address. It asks for the repo scope.',
    ),
    authUrl: 'https://github.com',
    apiUrl: API_URL,
    url: ({ authUrl, clientId, callbackUrl }, state) =>
      `${authUrl}/login/oauth/authorize?${new URLSearchParams({ client_id: clientId, redirect_uri: callbackUrl, scope: 'repo', state })}`,
    grant,
    finish: async (runtime, app, code) => ({
      secrets: await grant(runtime, app, { code, redirect_uri: app.callbackUrl }),
      settings: { apiUrl: app.apiUrl },
    }),
  },
}));
