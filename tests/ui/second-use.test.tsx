import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { MESSAGES } from '@contract/messages';
import { commentRecords } from '@contract/records/comments';
import { customerRecords } from '@contract/records/customers';
import { findingRecords } from '@contract/records/findings';
import { instalmentRecords } from '@contract/records/orders';
import { quoteRecords } from '@contract/records/quotes';
import { vendorRecords } from '@contract/records/vendors';
import { answer, open, PATIENT, press, receive, serve, signedInAs, submit } from './portal';

async function openNewPartner() {
  signedInAs('sales');
  serve(vendorRecords);
  open('/app/partners');
  await press('New partner');
}

test('a form that got no reply sends the same key again, and a later one another', async () => {
  const sent = receive('POST vendors', [0], [400, { message: 'Refused.' }]);
  await openNewPartner();
  await submit('Create partner', { 'Company name': 'Northwind' });
  await screen.findByText(/^This may not have been saved/);
  for (const count of [2, 3]) {
    await submit('Create partner');
    await waitFor(() => expect(sent).toHaveLength(count));
    await screen.findByText(/Refused/);
  }
  expect(sent[0]!.key).toMatch(/^[\w-]{16,}$/);
  expect(sent.map(({ key }) => key === sent[0]!.key)).toEqual([true, true, false]);
});

test('a form can be sent again after an error on a field that it does not show', async () => {
  const sent = receive('POST vendors', [400, { message: 'No.', fields: { elsewhere: 'Say how it went.' } }]);
  await openNewPartner();
  await submit('Create partner', { 'Company name': 'Northwind' });
  await screen.findByText(/Say how it went/);
  await submit('Create partner');
  await waitFor(() => expect(sent).toHaveLength(2));
});

test('being offline is not blamed on the server', async () => {
  receive('POST vendors', [0]);
  await openNewPartner();
  vi.spyOn(navigator, 'onLine', 'get').mockReturnValue(false);
  await submit('Create partner', { 'Company name': 'Northwind' });
  expect((await screen.findByText(/Not saved/)).textContent).toMatch(/You are offline/);
  expect(screen.queryByText(MESSAGES.offline, { exact: false })).toBeNull();
});

test('a dialog keeps its text when the list behind it cannot be fetched again', async () => {
  signedInAs('sales');
  const [row] = serve(instalmentRecords, { can: ['invoice'], kind: 'signing', currency: 'USD', state: 'due' });
  open('/app/invoicing');
  await press('Mark invoiced');
  answer('GET instalments', 0);
  receive(`POST instalments/${row.id}`, [0]);
  await submit('Mark invoiced', { 'Invoice number': 'INV-7' });
  await screen.findByText(/These rows may be out of date/);
  expect(screen.getByLabelText<HTMLInputElement>('Invoice number').value).toBe('INV-7');
});

test('a quote says that its customer is archived', async () => {
  signedInAs('sales');
  const [quote] = serve(quoteRecords, { status: 'sent', currency: 'USD', customerArchived: true });
  open(`/app/quotes/${quote.id}`);
  expect(await screen.findByText(/is archived, so this quote can go no further/, {}, PATIENT)).toBeTruthy();
});

async function selectCustomers() {
  signedInAs('sales');
  serve(customerRecords, { name: 'Alder' }, { name: 'Birch' });
  answer('GET industries', 200, { success: true, industries: ['Retail'], unlisted: [] });
  const fields = { customers: [{ name: 'industry', label: 'Industry', type: 'text', choices: [] }] };
  answer('GET bulk', 200, { success: true, fields });
  open('/app/customers');
  await press('Select rows');
  await userEvent.click(await screen.findByLabelText('Select all on this page'));
  await screen.findByText('2 customers selected');
}

test('a bulk edit clears a field only when asked to', async () => {
  const sent = receive('POST bulk', [200, { count: 2 }]);
  await selectCustomers();
  await press('Change selected');
  await press('Apply');
  await within(screen.getByRole('dialog')).findByText('This is required.');
  expect(sent).toEqual([]);
  await userEvent.click(screen.getByLabelText('Clear it instead'));
  await press('Apply');
  await waitFor(() => expect(sent.map(({ body }) => body.changes)).toEqual([{ industry: '' }]));
});

test('a new search ends the selection', async () => {
  await selectCustomers();
  await userEvent.type(screen.getByLabelText('Search this list'), 'Birch');
  await waitFor(() => expect(screen.queryByText('Alder')).toBeNull());
  expect((await screen.findByText(/selected$/, { selector: '[role=status]' })).textContent).toBe(
    '0 customers selected',
  );
});

test('a picker offers the rows past the thousandth', async () => {
  signedInAs('sales');
  serve(customerRecords);
  serve(vendorRecords, ...Array.from({ length: 1001 }, (_, index) => ({ name: `Partner ${index + 1}` })));
  open('/app/customers');
  expect(await screen.findByText(/^Show all 1,?001$/, {}, PATIENT)).toBeTruthy();
});

test('a comment shows as it was typed', async () => {
  const text = String.raw`See \\srv\share\__init__.py` + '\n*and* this';
  signedInAs('customer-admin');
  const [finding] = serve(findingRecords, {
    title: 'A finding',
    publishedAt: '2026-01-05T09:00:00.000Z',
    can: ['comment'],
  });
  serve(commentRecords, { text });
  open(`/app/findings/${finding.id}`);
  expect((await screen.findByText(/srv/, {}, PATIENT)).textContent).toBe(text);
});
