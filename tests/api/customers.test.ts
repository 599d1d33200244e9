import { expect, test } from 'vitest';
import { strFromU8, unzipSync } from 'fflate';
import { fileForm } from '../support/client';
import { pdfText } from '../support/documents';
import { openPortal } from '../support/portal';
import { salesDesk } from '../support/sales';

const portal = await openPortal();
const { as, id, make } = portal;
const { sales, partner, manager, planId, web } = await salesDesk(portal);

test('a customer is made live, archived and restored, and its activity tells of it', async () => {
  const customer = await make.customer();
  const path = `/customers/${customer.id}`;
  await sales.must(path, { status: 'live' });
  expect((await sales.post(path, { status: 'prospect' })).status).toBe(409);
  await sales.must(path, { status: 'archived' });
  expect((await partner.post(`${path}/quotes`, { planId, lines: [web] })).body.message).toContain('archived');
  await sales.must(path, { status: 'live' });
  const quote = await make.quote({ customerId: customer.id, status: 'sent' });
  expect((await sales.read(`${path}/activities`)).activities).toContainEqual(
    expect.objectContaining({ event: 'Quote sent', subject: quote.name, by: 'Sofia Reyes' }),
  );
});

test('a likely duplicate is pointed out, but only within the caller’s scope', async () => {
  const warnings = async (body: object) => (await partner.must(`/vendors/${id('northgate')}/customers`, body)).warnings;
  expect(await warnings({ name: 'The alder and FINCH bank, Inc.' })).toEqual([
    '“Alder & Finch Bank” is already a customer, with much the same name.',
  ]);
  expect(await warnings({ name: 'Other', website: 'https://cartwheel.example/shop' })).toEqual([
    expect.stringContaining('the same website'),
  ]);
  expect(await warnings({ name: 'Eclair Hotels' })).toEqual([]);
});

test('an import previews, reports on each row, and makes no duplicates when repeated', async () => {
  const file =
    'Leads\n\nCOMPANY;E-Mail;sector\nZéphyr Ltd;a@example.com;retail\nzephyr ltd;;\nBad;nope;\n;b@example.com;\nWide;;;more\nGridline Energy;;\nZulu;;';
  const send = async (fields = {}, content = file) =>
    partner.post(`/vendors/${id('northgate')}/customers/import`, fileForm('leads.csv', content, fields));
  const outcomes = ({ body }: any) => body.import.rows.map(({ outcome }: any) => outcome).join(' ');
  const preview = await send();
  expect(outcomes(preview)).toBe('created skipped failed failed failed skipped created');
  expect(preview.body.import.rows[2]).toMatchObject({
    row: 6,
    message: expect.stringContaining('Contact email: Enter an email'),
  });
  expect((await partner.read('/customers?q=zephyr')).count).toBe(0);
  const both = await Promise.all([send({ commit: 'true' }), send({ commit: 'true' })]);
  expect(both.map(outcomes).toSorted()).toEqual([
    outcomes(preview),
    'skipped skipped failed failed failed skipped skipped',
  ]);
  expect((await partner.read('/customers?q=zephyr')).customers).toMatchObject([
    { name: 'Zéphyr Ltd', industry: 'Retail', contactEmail: 'a@example.com' },
  ]);

  expect((await send({ commit: 'true' }, 'Client,Company\nA,B')).body.message).toContain(
    'could each be “Company name”',
  );
  expect((await send({ mapping: '{"name":1}' }, 'Client,Company\nA,B')).body.import.rows).toMatchObject([
    { label: 'B' },
  ]);
  const exported = (await partner.get('/customers?export=csv')).bytes.toString();
  expect(outcomes(await send({}, exported))).toMatch(/^(skipped ?)+$/);
});

test('an import corrects existing customers when asked, and an unedited export changes nothing', async () => {
  const sales = await as('sales');
  const send = async (content: string) =>
    (
      await sales.must(
        `/vendors/${id('house')}/customers/import`,
        fileForm('fix.csv', content, { existing: 'update', commit: 'true' }),
      )
    ).import.rows;
  await send('Name,Reference,Phone,Website\nYew One,Y1,111,one.example\nYew Twö,,222,\nYew Twin,T1,,\nYew Twin,T2,,');
  expect(
    await send('Name,Reference,Phone,Website\nYew First,Y1,999,\nYEW TWO,,333,\nYew Twin,,444,\nYew Twö,,555,'),
  ).toMatchObject([
    { outcome: 'updated', message: 'Company name: Yew One → Yew First · Phone: 111 → 999' },
    { outcome: 'updated', message: 'Phone: 222 → 333' },
    { outcome: 'failed', message: expect.stringContaining('More than one') },
    { outcome: 'skipped', message: 'It repeats row 3.' },
  ]);
  expect((await sales.read('/customers?q=yew')).customers).toMatchObject([
    { name: 'Yew First', contactPhone: '999', website: 'one.example' },
    { contactPhone: '' },
    { contactPhone: '' },
    { name: 'Yew Twö', contactPhone: '333' },
  ]);
  // A partner's customer with a reference is in the same export.
  await make.customer({ externalReference: 'P-1' });
  const rows = await send((await sales.get('/customers?export=csv')).bytes.toString());
  expect(rows.filter(({ outcome }: any) => outcome !== 'skipped')).toEqual([]);
});

async function exported(who: string, customerId: string) {
  const files = unzipSync((await (await as(who)).get(`/customers/${customerId}/export`)).bytes);
  return Object.fromEntries(Object.entries(files).map(([name, file]) => [name, strFromU8(file)]));
}

async function signedOnPaper(customerId: string) {
  const { path } = await make.assessment({ stage: 'scheduled', customerId });
  const { upload } = await manager.must(`${path}/uploads`, fileForm('signed.txt', 'Signed in ink'));
  await manager.must(`${path}/authorize/paper`, { name: 'Pat Paper', uploadId: upload.id });
}

test('both exports hold the authorizations and the history, and nothing internal', async () => {
  const findings = [{ title: 'Published title', internalNotes: 'Internal remark' }];
  const { customerId, path, signer, ...made } = await make.assessment({ stage: 'delivered', findings });
  const engineer = await as('engineer');
  await engineer.must(`/findings/${made.findings[0].id}`, { title: 'Unpublished title' });
  await engineer.must(`/findings/${made.findings[0].id}/comments`, { text: 'Internal comment', internal: true });
  await engineer.must(`${path}/uploads`, fileForm('../notes.txt', 'Internal file'));
  await signedOnPaper(customerId);
  await portal.runJobs();

  for (const who of [signer.id, 'admin']) {
    const files = await exported(who, customerId);
    expect(files['findings.json']).toContain('Published title');
    expect(Object.values(files).join()).toContain('Signed in ink');
    expect(Object.values(files).join()).not.toMatch(/Internal (remark|comment|file)|Unpublished|Alder|wholesale/);
    expect(Object.keys(files).filter((name) => /^authorizations\/.*pdf$/.test(name))).toHaveLength(2);
    expect(Object.keys(files)).toEqual(
      expect.arrayContaining(['quotes.json', 'assets.json', expect.stringMatching(/^reports\/.*pdf$/)]),
    );
    expect(files['activities.json']).toContain('Report delivered');
    expect(JSON.parse(files['findings-history.json']!)).toMatchObject([{ history: [{ text: 'Published' }] }]);
  }
});

test('a purge leaves the firm its orders and the signed authorizations', async () => {
  const admin = await as('admin');
  const { password } = portal.account('admin');
  const details = { legalName: 'Leaver, Inc.', taxId: 'T-9', address: '9 Exit Road' };
  const customer = await make.customer({ vendorId: id('house'), ...details });
  await signedOnPaper(customer.id);
  await sales.must(`/customers/${customer.id}`, { legalName: 'Nobody', taxId: '' });
  await admin.must('/deletions', { companyId: customer.id, password });
  const [deletion] = (await admin.read(`/deletions?q=${customer.name}`)).deletions;
  await admin.must(`/deletions/${deletion.id}/purge`, { password });

  expect((await sales.read(`/orders?q=${customer.name}`)).orders).toMatchObject([
    { billTo: 'Leaver, Inc.', taxId: 'T-9', billingAddress: '9 Exit Road', subscriptionId: null },
  ]);
  const [kept] = (await admin.read(`/keptdocuments?q=${customer.name}`)).keptDocuments;
  expect(kept).toMatchObject({ signerName: 'Pat Paper', targets: 'app.example.com' });
  expect(await pdfText((await admin.get(kept.url.replace('/api', ''))).bytes)).toContain('Pat Paper');
  expect((await admin.get(kept.paperUrl.replace('/api', ''))).bytes.toString()).toBe('Signed in ink');
});

test('the firm is told when a customer deletes itself, and its partner keeps the statement', async () => {
  const statement = () => partner.read(`/vendors/${id('northgate')}/statement`);
  const before = await statement();
  const { password } = portal.account('customer-admin');
  expect((await (await as('customer-admin')).delete('/company', { password })).status).toBe(200);
  expect((await portal.mailsTo(portal.account('admin').email)).map(({ subject }) => subject)).toContain(
    'Alder & Finch Bank was deleted',
  );
  const admin = await as('admin');
  const [deletion] = (await admin.read('/deletions?q=Alder')).deletions;
  await admin.must(`/deletions/${deletion.id}/purge`, { password: portal.account('admin').password });
  expect(await statement()).toEqual(before);
});
