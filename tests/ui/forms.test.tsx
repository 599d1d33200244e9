import { assessmentRecords } from '@contract/records/assessments';
import { assetRecords } from '@contract/records/assets';
import { planRecords, serviceRecords } from '@contract/records/catalog';
import { contactRecords } from '@contract/records/contacts';
import { customerRecords } from '@contract/records/customers';
import { findingRecords } from '@contract/records/findings';
import { projectRecords } from '@contract/records/projects';
import { quoteRecords } from '@contract/records/quotes';
import { requestRecords } from '@contract/records/requests';
import { subscriptionRecords } from '@contract/records/subscriptions';
import { templateRecords } from '@contract/records/templates';
import { userRecords } from '@contract/records/users';
import { vendorRecords } from '@contract/records/vendors';
import { cleanup, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { answer, open, PATIENT, press, problemsWith, receive, serve, serveIntegrations, signedInAs } from './portal';

interface Form {
  role: string;
  /** `:id` is the served record's. */
  page: string;
  records: object;
  record?: object;
  /** The buttons that open it and send it. */
  buttons: [string, string];
  /** For each label: the field, and what is typed. */
  typed: Record<string, [field: string, text: string]>;
  call: string;
}

const edit = (role: string, page: string, records: any, label: string, record = {}): Form => ({
  ...{ role, records, page: `${page}/:id`, record: { can: ['edit'], ...record } },
  ...{ buttons: ['Edit', 'Save'], typed: { [label]: ['name', 'Renamed'] }, call: `POST ${records.path}/:id` },
});

const withReason = (role: string, records: any, move: string, buttons: Form['buttons'], can = move): Form => ({
  ...{ role, records, buttons, page: `${records.path}/:id`, record: { can: [can] } },
  ...{ typed: { Reason: ['reason', 'As agreed'] }, call: `POST ${records.path}/:id/${move}` },
});

const FORMS: Record<string, Form> = {
  assessment: withReason('manager', assessmentRecords, 'cancel', ['Cancel assessment', 'Yes, cancel it']),
  asset: edit('manager', 'assets', assetRecords, 'Name'),
  contact: edit('sales', 'contacts', contactRecords, 'Name'),
  customer: edit('sales', 'customers', customerRecords, 'Company name'),
  finding: withReason(
    'engineer',
    findingRecords,
    'false-positive',
    ['Mark as false positive', 'Mark as false positive'],
    'markWrong',
  ),
  partner: edit('sales', 'partners', vendorRecords, 'Company name'),
  plan: {
    ...edit('admin', '', planRecords, 'Name'),
    page: 'settings/admin?tab=plans',
  },
  project: edit('manager', 'projects', projectRecords, 'Name', { type: 'Web' }),
  quote: withReason('customer-admin', quoteRecords, 'decline', ['Decline', 'Decline quote']),
  request: withReason('sales', requestRecords, 'decline', ['Decline', 'Decline']),
  service: {
    ...{ role: 'admin', page: 'settings/admin?tab=catalog', records: serviceRecords, call: 'POST services' },
    ...{ buttons: ['New service', 'Create service'], typed: { Name: ['name', 'Wireless test'] } },
  },
  subscription: withReason('sales', subscriptionRecords, 'cancel', ['Cancel subscription', 'Cancel subscription']),
  template: {
    ...{ role: 'engineer', page: 'ai/editor/finding-templates', records: templateRecords },
    ...{ buttons: ['New template', 'Start writing'], typed: { Title: ['title', 'Weak ciphers'] } },
    call: 'POST findingtemplates',
  },
  user: edit('admin', 'users', userRecords, 'Name', { accountType: 'staff', roles: ['sales'], status: 'active' }),
};

const dialog = async () => within(await screen.findByRole('dialog', {}, PATIENT));
const input = async (label: string) =>
  (await dialog()).findByLabelText<HTMLInputElement>(new RegExp(`^${label}`), {}, PATIENT);
const send = async (name: string) => userEvent.click((await dialog()).getByRole('button', { name }));

async function type(label: string, text: string) {
  await userEvent.clear(await input(label));
  await userEvent.paste(text);
}

test.each(Object.entries(FORMS))(
  'the %s form sends what the contract takes, and keeps the typing when it is refused',
  async (_noun, { role, page, records, record = {}, buttons, typed, call }) => {
    signedInAs(role);
    answer('GET industries', 200, { success: true, industries: [], unlisted: [] });
    answer('GET users/:id/projectAccess', 200, { success: true, projects: [] });
    const [{ id }] = serve(records, record);
    const fields = Object.fromEntries(Object.values(typed).map(([field]) => [field, 'Not that one.']));
    const sent = receive(call, [400, { message: 'Check the fields.', fields }]);
    open(`/app/${page.replace(':id', id)}`);
    await press(buttons[0]);
    for (const [label, [, text]] of Object.entries(typed)) await type(label, text);
    await send(buttons[1]);

    await (await dialog()).findByText('Not that one.');
    expect(sent[0]!.body).toMatchObject(Object.fromEntries(Object.values(typed)));
    expect(problemsWith(call, sent[0]!.body)).toEqual([]);
    for (const [label, [, text]] of Object.entries(typed)) expect((await input(label)).value).toBe(text);
  },
);

test('an integration is removed only after a confirmation', async () => {
  signedInAs('customer-admin');
  const [{ id }] = serveIntegrations({ can: ['edit', 'delete'] });
  const sent = receive('DELETE integrations/:id', [200]);
  open(`/app/integrations/${id}`);
  await press('Remove integration');
  expect(sent).toEqual([]);
  await send('Remove integration');
  await waitFor(() => expect(sent).toHaveLength(1));
});

test('a bad field gets its message beside it, and the typing survives that and a reload', async () => {
  signedInAs('vendor-admin');
  serve(customerRecords);
  open('/app/customers');
  await press('New customer');
  await type('Company name', 'Quillon Marine');
  await type('Contact email', 'no address');
  await send('Create customer');
  await (await dialog()).findByText('Enter an email address, such as name@example.com.');

  cleanup();
  open('/app/customers');
  expect((await input('Company name')).value).toBe('Quillon Marine');
});

async function editAgainst(theirs: object) {
  signedInAs('sales');
  const [customer] = serve(customerRecords, { can: ['edit'], version: 1 });
  const stale = { code: 'stale-version', customer: { ...customer, ...theirs, version: 2 } };
  const sent = receive('POST customers/:id', [409, stale], [409, stale], [200, { customer }]);
  open(`/app/customers/${customer.id}`);
  await press('Edit');
  await type('Phone', '555 0003');
  await send('Save');
  return () => sent.map(({ body }) => body);
}

test('a change to another field is kept beside one’s own', async () => {
  const bodies = await editAgainst({ taxId: 'US-42' });
  await waitFor(() => expect(bodies()).toEqual([1, 2].map((version) => ({ contactPhone: '555 0003', version }))));
});

test('a change to the same field is replaced only by a second save', async () => {
  const bodies = await editAgainst({ contactPhone: '555 0002' });
  await screen.findByText(/Someone else changed the contact phone/);
  expect(bodies()).toHaveLength(1);
  await send('Save');
  await waitFor(() => expect(bodies().at(-1)).toEqual({ contactPhone: '555 0003', version: 2 }));
});
