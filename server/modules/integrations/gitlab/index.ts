import { localized, t } from '@contract/i18n';
import type { Kind } from '../kind';
import { furtherField, noFixField, prioritiesField } from '../mapping';
import { callGitlab, issues } from './issues';

export const gitlab: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000007',
  key: 'gitlab',
  name: 'GitLab',
  summary: t('A published finding becomes a confidential issue. Closing it requests a retest.'),
  steps: [
    t('Choose a project that has issues switched on.'),
    t('Make a project access token with the api scope and the Reporter role.'),
    t('Choose the projects and severities, and test the connection.'),
  ],
  fields: [
    {
      name: 'site',
      label: t('Address'),
      initial: 'https://gitlab.com',
      isRequired: true,
      isAddress: true,
      isPlace: true,
    },
    {
      ...{ name: 'project', label: t('Project path'), help: t('As group/name'), isRequired: true, isPlace: true },
      check: (path) => !/^\w[\w.-]*(\/\w[\w.-]*)*$/.test(path) && t('Enter it as group/name, such as acme/shop.'),
    },
    { name: 'token', label: t('Access token'), isRequired: true, isSecret: true, isCredential: true },
    {
      name: 'labels',
      label: t('Labels'),
      help: t('With commas between. One for the severity is added.'),
      initial: 'security',
    },
    prioritiesField(t('Label for each severity'), 'severity::1, severity::2, severity::3, severity::4, severity::5'),
    furtherField('milestone_id = 12'),
    noFixField('labels'),
  ],
  gapMs: 500,
  tracker: issues,

  async test(connection) {
    await callGitlab(connection, '/issues?per_page=1');
    return t('The portal can read the issues of {project}. The first ticket will show that it may write them.', {
      project: String(connection.settings.project),
    });
  },
}));
