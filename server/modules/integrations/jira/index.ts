import { localized, t } from '@contract/i18n';
import { SEVERITIES } from '@contract/severity';
import { z } from 'zod';
import { jsonOf } from '../calls';
import type { Connection, Field, Kind } from '../kind';
import { furtherField, noFixField, prioritiesField } from '../mapping';
import { callJira, DATA_CENTER } from './api';
import { consent } from './consent';
import { issues, priorityOn } from './issues';
import { readScreen } from './screen';

const PROJECT_FIELDS: Field[] = localized(() => [
  {
    name: 'project',
    label: t('Project key'),
    isRequired: true,
    check: (key) => !/^[A-Z][A-Z\d_]+$/.test(key) && t('Enter the key in capitals, such as SEC.'),
  },
  { name: 'issueType', label: t('Issue type'), initial: 'Bug', isRequired: true },
  prioritiesField(t('Priorities'), 'Highest, High, Medium, Low, Lowest'),
  furtherField('Components = Payments'),
  {
    name: 'fixedAs',
    label: t('Close a fixed ticket as'),
    help: t('A resolution or a transition. Needed only where its name is not Fixed, Done or the like.'),
    isAdvanced: true,
  },
  noFixField(t('statuses and resolutions')),
]);

async function test(connection: Connection): Promise<string> {
  const { displayName } = jsonOf(await callJira(connection, 'myself'), z.object({ displayName: z.string() }));
  const screen = await readScreen(connection);
  const caveat = SEVERITIES.every((severity) => priorityOn(connection, screen, severity))
    ? ''
    : ` ${t('The project lacks some of the priorities in the settings, so those tickets get its default.')}`;
  return t('Jira lets {displayName} create tickets in {project}.{caveat}', {
    displayName,
    project: String(connection.settings.project),
    caveat,
  });
}

export const jira: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000001',
  key: 'jira',
  name: 'Jira Cloud',
  summary: t('A published finding becomes a ticket. Closing it requests a retest.'),
  steps: [
    t(
      'Choose a Jira project that only the right people can browse, and an account that may create, edit, comment on and move its issues.',
    ),
    t(
      'Connect with Jira Cloud as that account. If that is not offered, paste an API token from its Atlassian profile.',
    ),
    t('Give the project’s key, choose the projects and severities, and test the connection.'),
  ],
  fields: [
    {
      name: 'site',
      label: t('Site address'),
      help: t('Such as https://acme.atlassian.net'),
      isRequired: true,
      isAddress: true,
      isPlace: true,
    },
    { name: 'email', label: t('Account email'), isRequired: true, isCredential: true },
    { name: 'token', label: t('API token'), isRequired: true, isSecret: true, isCredential: true },
    ...PROJECT_FIELDS,
    {
      name: 'cloudId',
      label: t('Cloud ID'),
      help: t('Only for an API token with scopes. Your site shows it at /_edge/tenant_info.'),
      isAdvanced: true,
      isCredential: true,
      check: (id) => !/^[\w-]+$/.test(id) && t('Enter only the ID.'),
    },
  ],
  gapMs: 0,
  tracker: issues,
  consent,
  test,
}));

export const jiraDataCenter: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000006',
  key: DATA_CENTER,
  name: 'Jira Data Center',
  summary: t('For a Jira that you host, version 9 or later. Closing a ticket requests a retest.'),
  steps: [
    t(
      'Choose a project that only the right people can browse, and an account that may create, edit, comment on and move its issues.',
    ),
    t('Make a personal access token in that account’s profile. The portal must be able to reach your Jira.'),
    t('Give the project’s key, choose the projects and severities, and test the connection.'),
  ],
  fields: [
    {
      name: 'site',
      label: t('Address'),
      help: t('Such as https://jira.example.com'),
      isRequired: true,
      isAddress: true,
      isPlace: true,
    },
    { name: 'token', label: t('Personal access token'), isRequired: true, isSecret: true, isCredential: true },
    ...PROJECT_FIELDS,
  ],
  gapMs: 0,
  tracker: issues,
  test,
}));
