import { alertRecords } from '@contract/records/alerts';
import { assessmentRecords } from '@contract/records/assessments';
import { assetRecords } from '@contract/records/assets';
import { chatRecords } from '@contract/records/chat';
import { libraryRecords } from '@contract/records/checklists';
import { contactRecords } from '@contract/records/contacts';
import { customerRecords } from '@contract/records/customers';
import { findingRecords } from '@contract/records/findings';
import { importRecords } from '@contract/records/imports';
import { noteRecords } from '@contract/records/notes';
import { orderRecords } from '@contract/records/orders';
import { projectRecords } from '@contract/records/projects';
import { quoteRecords } from '@contract/records/quotes';
import { retestRecords } from '@contract/records/remediation';
import { requestRecords } from '@contract/records/requests';
import { scanRecords } from '@contract/records/scans';
import { subscriptionRecords } from '@contract/records/subscriptions';
import { templateRecords } from '@contract/records/templates';
import { userRecords } from '@contract/records/users';
import { vendorRecords } from '@contract/records/vendors';
import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { RESOURCES } from '../../src/app/screens';
import { answer, open, PATIENT, press, serve, serveIntegrations, signedInAs } from './portal';

const named = (name: string) => ({ name });
const titled = (title: string) => ({ title });
const aboutFinding = (name: string) => ({ finding: { id: 'f', name } });

const LISTS = [
  ['alerts', 'customer-admin', alertRecords, aboutFinding],
  ['assessments', 'manager', assessmentRecords, named],
  ['assets', 'manager', assetRecords, (address: string) => ({ name: address, address })],
  ['chats', 'customer-admin', chatRecords, named],
  ['checklists', 'engineer', libraryRecords, named],
  ['contacts', 'sales', contactRecords, named],
  ['customers', 'sales', customerRecords, named],
  ['findings', 'engineer', findingRecords, titled],
  ['imports', 'admin', importRecords, named],
  ['notes', 'engineer', noteRecords, titled],
  ['orders', 'sales', orderRecords, (name: string) => ({ name, customerName: name })],
  ['partners', 'sales', vendorRecords, named],
  ['projects', 'manager', projectRecords, named],
  ['quotes', 'sales', quoteRecords, named],
  ['requests', 'sales', requestRecords, named],
  ['retests', 'manager', retestRecords, aboutFinding],
  ['scans', 'engineer', scanRecords, named],
  ['subscriptions', 'sales', subscriptionRecords, named],
  ['users', 'manager', userRecords, named],
  ['ai/editor/finding-templates', 'engineer', templateRecords, titled],
] as const;

test('every resource’s list is tried here', () => {
  // Integrations are a catalog of cards, and have a test of their own below.
  const tried: string[] = [...LISTS.map(([path]) => path), 'integrations'];
  expect(RESOURCES.map(({ name }) => name).filter((name) => !tried.includes(name))).toEqual([]);
});

test.each(LISTS)('the list of %s recovers from a failure, and keeps its search in the address', async (...each) => {
  const [path, role, records, row] = each;
  signedInAs(role);
  answer(`GET ${records.path}`, 409, { success: false, message: 'Not just now.' });
  const router = open(`/app/${path}`);
  await screen.findByText('This list could not be loaded', {}, PATIENT);

  serve(records, row('Alderwood'), row('Birchwood'));
  await press('Try again');
  await screen.findAllByText(/Alderwood/);
  await userEvent.click(screen.getByLabelText('Search this list'));
  await userEvent.paste('Birchwood');
  await waitFor(() => expect(screen.queryAllByText(/Alderwood/)).toEqual([]));
  expect(screen.getAllByText(/Birchwood/)).not.toEqual([]);
  expect(router.state.location.search).toContain('Birchwood');
});

test('the list of integrations offers each kind', async () => {
  signedInAs('customer-admin');
  serveIntegrations({ kindName: 'Slack', name: 'Alderwood alerts' });
  open('/app/integrations');
  expect(await screen.findAllByText(/Alderwood alerts/, {}, PATIENT)).not.toEqual([]);
});
