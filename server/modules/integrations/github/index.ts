import { z } from 'zod';
import { callService, jsonOf, ServiceProblem } from '../calls';
import type { Kind } from '../kind';
import { callGithub } from './api';
import { issues, requireFitRepository, WRITE_GAP_MS } from './issues';

const API_URL = 'https://api.github.com';

export const github: Kind = {
  id: '5a11b0a7-0000-4000-8000-000000000002',
  key: 'github',
  name: 'GitHub Issues',
  summary: 'A published finding becomes an issue. Closing it requests a retest.',
  steps: [
    'Choose a private repository that has issues switched on.',
    'Connect with GitHub, or paste a fine-grained token that may read and write that repository’s issues.',
    'Choose the projects and severities, and test the connection.',
  ],
  fields: [
    {
      name: 'repository',
      label: 'Repository',
      help: 'As owner/name',
      isRequired: true,
      isPlace: true,
      check: (name) => !/^[\w-]+\/(?!\.+$)[\w.-]+$/.test(name) && 'Enter it as owner/name, such as acme/shop.',
    },
    { name: 'token', label: 'Access token', isRequired: true, isSecret: true, isCredential: true },
    {
      name: 'labels',
      label: 'Labels',
      help: 'With commas between. One for the severity is added.',
      initial: 'security',
    },
    { name: 'allowPublic', label: 'Findings may go to this repository even if it is public', type: 'boolean' },
    {
      name: 'apiUrl',
      label: 'API address',
      help: 'Change it only for GitHub Enterprise.',
      initial: API_URL,
      ...{ isRequired: true, isAddress: true, isPlace: true, isAdvanced: true, isCredential: true },
    },
  ],
  gapMs: WRITE_GAP_MS,
  tracker: issues,

  async test(connection) {
    await requireFitRepository(connection);
    await callGithub(connection, '/issues?per_page=1');
    return `The portal can read the issues of ${String(connection.settings.repository)}. The first ticket will show that it may write them.`;
  },

  consent: {
    help: 'Register an OAuth app under GitHub’s developer settings, with this callback address. It asks for the repo scope.',
    authUrl: 'https://github.com',
    apiUrl: API_URL,
    url: ({ authUrl, clientId, callbackUrl }, state) =>
      `${authUrl}/login/oauth/authorize?${new URLSearchParams({ client_id: clientId, redirect_uri: callbackUrl, scope: 'repo', state })}`,
    async finish(runtime, app, code) {
      const body = { client_id: app.clientId, client_secret: app.clientSecret, redirect_uri: app.callbackUrl, code };
      const answer = await callService(runtime, 'GitHub', `${app.authUrl}/login/oauth/access_token`, { body });
      // A refusal is a 200 too.
      const { access_token, error } = jsonOf(
        answer,
        z.object({ access_token: z.string(), error: z.string() }).partial(),
      );
      if (access_token) return { secrets: { accessToken: access_token }, settings: { apiUrl: app.apiUrl } };
      throw new ServiceProblem(
        'setup',
        `GitHub gave no token (${error}). Try again, or ask the firm to check its GitHub app.`,
      );
    },
  },
};
