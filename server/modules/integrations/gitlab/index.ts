import type { Kind } from '../kind';
import { furtherField, noFixField, prioritiesField } from '../mapping';
import { callGitlab, issues } from './issues';

export const gitlab: Kind = {
  id: '5a11b0a7-0000-4000-8000-000000000007',
  key: 'gitlab',
  name: 'GitLab',
  summary: 'A published finding becomes a confidential issue. Closing it requests a retest.',
  steps: [
    'Choose a project that has issues switched on.',
    'Make a project access token with the api scope and the Reporter role.',
    'Choose the projects and severities, and test the connection.',
  ],
  fields: [
    { name: 'site', label: 'Address', initial: 'https://gitlab.com', isRequired: true, isAddress: true, isPlace: true },
    {
      ...{ name: 'project', label: 'Project path', help: 'As group/name', isRequired: true, isPlace: true },
      check: (path) => !/^\w[\w.-]*(\/\w[\w.-]*)*$/.test(path) && 'Enter it as group/name, such as acme/shop.',
    },
    { name: 'token', label: 'Access token', isRequired: true, isSecret: true, isCredential: true },
    {
      name: 'labels',
      label: 'Labels',
      help: 'With commas between. One for the severity is added.',
      initial: 'security',
    },
    prioritiesField('Label for each severity', 'severity::1, severity::2, severity::3, severity::4, severity::5'),
    furtherField('milestone_id = 12'),
    noFixField('labels'),
  ],
  gapMs: 500,
  tracker: issues,

  async test(connection) {
    await callGitlab(connection, '/issues?per_page=1');
    return `The portal can read the issues of ${String(connection.settings.project)}. The first ticket will show that it may write them.`;
  },
};
