import { localized, t } from '@contract/i18n';
import type { Kind } from '../kind';
import { furtherField, noFixField, prioritiesField } from '../mapping';
import { records, search } from './records';

const needed = { isRequired: true, isAdvanced: true };

export const serviceNow: Kind = localized(() => ({
  id: '5a11b0a7-0000-4000-8000-000000000009',
  key: 'servicenow',
  name: 'ServiceNow',
  summary: t('A published finding becomes an incident or another task. Resolving it requests a retest.'),
  steps: [
    t('Choose a table that only the right people can read. The settings start out fitted to incidents.'),
    t('Make a user for web services that may read, create and update its records.'),
    t('Choose the projects and severities, and test the connection.'),
  ],
  fields: [
    {
      ...{ name: 'site', label: t('Instance’s address'), help: t('Such as https://acme.service-now.com') },
      ...{ isRequired: true, isAddress: true, isPlace: true },
    },
    { name: 'user', label: t('User name'), isRequired: true, isCredential: true },
    { name: 'password', label: t('Password'), isRequired: true, isSecret: true, isCredential: true },
    {
      ...{ name: 'table', label: t('Table::database'), initial: 'incident', isRequired: true, isPlace: true },
      check: (name) => !/^\w+$/.test(name) && t('Enter the table’s name, such as incident.'),
    },
    prioritiesField(t('Impact/urgency'), '1/1, 1/2, 2/2, 2/3, 3/3', {
      pattern: /^\d\/\d$/,
      advice: t('Give impact and urgency for each, such as 1/2.'),
    }),
    furtherField('category = software'),
    { name: 'openState', label: t('State to reopen in'), initial: '2', ...needed },
    {
      name: 'closedStates',
      label: t('Resolved and closed states'),
      help: t('A fix gets the first.'),
      initial: '6, 7',
      ...needed,
    },
    { name: 'canceledStates', label: t('Canceled states'), initial: '8', ...needed },
    { name: 'fixedAs', label: t('Resolution code for a fix'), initial: 'Solution provided', isAdvanced: true },
    noFixField(t('resolution codes')),
  ],
  gapMs: 0,
  tracker: records,

  async test(connection) {
    await search(connection, '', 1);
    return t('The portal can read the table {table}. The first ticket will show that it may write there.', {
      table: String(connection.settings.table),
    });
  },
}));
