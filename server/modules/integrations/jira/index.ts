import { z } from 'zod';
import { jsonOf } from '../calls';
import type { Kind } from '../kind';
import { callJira } from './api';
import { consent } from './consent';
import { issues, prioritiesOn } from './issues';
import { readScreen } from './screen';

function isJsonObject(text: string): boolean {
  try {
    return z.record(z.string(), z.unknown()).safeParse(JSON.parse(text)).success;
  } catch {
    return false;
  }
}

export const jira: Kind = {
  id: '5a11b0a7-0000-4000-8000-000000000001',
  key: 'jira',
  name: 'Jira Cloud',
  summary: 'A published finding becomes a ticket. Closing it requests a retest.',
  steps: [
    'Choose a Jira project that only the right people can browse, and an account that may create, edit, comment on and move its issues.',
    'Connect with Jira Cloud as that account. If that is not offered, paste an API token from its Atlassian profile.',
    'Give the project’s key, choose the projects and severities, and test the connection.',
  ],
  fields: [
    {
      name: 'site',
      label: 'Site address',
      help: 'Such as https://acme.atlassian.net',
      isRequired: true,
      isAddress: true,
      isPlace: true,
    },
    { name: 'email', label: 'Account email', isRequired: true, isCredential: true },
    { name: 'token', label: 'API token', isRequired: true, isSecret: true, isCredential: true },
    {
      name: 'project',
      label: 'Project key',
      isRequired: true,
      check: (key) => !/^[A-Z][A-Z\d_]+$/.test(key) && 'Enter the key in capitals, such as SEC.',
    },
    { name: 'issueType', label: 'Issue type', initial: 'Bug', isRequired: true },
    {
      name: 'priorities',
      label: 'Priorities',
      help: 'For critical, high, medium, low and info, in that order.',
      initial: 'Highest, High, Medium, Low, Lowest',
      isRequired: true,
      isAdvanced: true,
      check: (names) => names.split(',').length !== 5 && 'Give five names, with commas between.',
    },
    {
      name: 'furtherFields',
      label: 'Further fields',
      help: 'Values for fields that the project requires, as JSON: {"customfield_10010": "Payments"}',
      isAdvanced: true,
      check: (text) => !isJsonObject(text) && 'Enter a JSON object, such as {"customfield_10010": "Payments"}.',
    },
    {
      name: 'cloudId',
      label: 'Cloud ID',
      help: 'Only for an API token with scopes. Your site shows it at /_edge/tenant_info.',
      isAdvanced: true,
      isCredential: true,
      check: (id) => !/^[\w-]+$/.test(id) && 'Enter only the ID.',
    },
  ],
  gapMs: 0,
  tracker: issues,
  consent,

  async test(connection) {
    const { displayName } = jsonOf(await callJira(connection, 'myself'), z.object({ displayName: z.string() }));
    const isMapped = prioritiesOn(connection, await readScreen(connection)).every(Boolean);
    const caveat = isMapped
      ? ''
      : ' The project lacks some of the priorities in the settings, so those tickets get its default.';
    return `Jira lets ${displayName} create tickets in ${String(connection.settings.project)}.${caveat}`;
  },
};
