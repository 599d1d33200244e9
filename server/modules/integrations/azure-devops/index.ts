import { localized, t } from '@contract/i18n';
import type { Kind } from '../kind';
import { furtherField, noFixField, prioritiesField } from '../mapping';
import { furtherOn, readType, requirePrivate } from './api';
import { filledIn, workItems } from './work-items';

export const azureDevops: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000008',
  key: 'azure-devops',
  name: 'Azure DevOps',
  summary: t('A published finding becomes a work item. Resolving it requests a retest.'),
  steps: [
    t('Choose a private project, and an account that may create work items and tags there.'),
    t('Make a personal access token with the scopes Work Items (read and write) and Project and Team (read).'),
    t('Choose the projects and severities, and test the connection.'),
  ],
  fields: [
    {
      ...{ name: 'site', label: t('Organization’s address'), help: t('Such as https://dev.azure.com/acme') },
      ...{ isRequired: true, isAddress: true, isPlace: true },
    },
    { name: 'project', label: t('Project'), isRequired: true, isPlace: true },
    { name: 'token', label: t('Personal access token'), isRequired: true, isSecret: true, isCredential: true },
    { name: 'issueType', label: t('Work item type'), initial: 'Bug', isRequired: true },
    prioritiesField(t('Priorities'), '1, 2, 3, 4, 4', {
      pattern: /^\d$/,
      advice: t('Give a number for each, such as 2.'),
    }),
    furtherField('Area Path = Shop\\Payments'),
    noFixField(t('states and reasons')),
  ],
  gapMs: 0,
  tracker: workItems,

  async test(connection) {
    await requirePrivate(connection);
    const type = await readType(connection);
    furtherOn(connection, type, filledIn(type));
    return t('The portal has all that a {type} in {project} requires. The first ticket will show that it may write.', {
      type: type.name,
      project: String(connection.settings.project),
    });
  },
}));
