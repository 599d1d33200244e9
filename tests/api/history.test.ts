import { describe, expect, test } from 'vitest';
import { changes } from '@server/platform/history/changes';
import { fileForm } from '../support/client';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make, database } = portal;
const [admin, sales, engineer] = [await as('admin'), await as('sales'), await as('engineer')];

const historyOf = async (recordId: string, client = admin) =>
  (await client.read(`/changes?recordId=${recordId}`)).changes;
const inWords = ({ described }: any) => described.map(({ label, from, to }: any) => `${label}: ${from} > ${to}`);
const undo = (change: any, client = admin) => client.post(`/changes/${change.id}/undo`);
const customerNow = async (customerId: string) => (await admin.read(`/customers/${customerId}`)).customer;
const batchOf = ({ headers }: any) => headers['sallyport-batch'];
const stored = async () => JSON.stringify(await database.db.select().from(changes));

describe('history', () => {
  test('says who changed what, through what, in words', async () => {
    const customer = await make.customer({ industry: 'Retail' });
    const password = portal.account('sales').password;
    const { token } = await sales.must('/users/me/tokens', { name: 'Script', access: 'full', password });
    await portal
      .visitor()
      .call('POST', `/customers/${customer.id}`, { industry: 'Legal' }, { authorization: `Bearer ${token}` });
    await sales.must(`/customers/${customer.id}/vendor`, { vendorId: id('bluepine') });

    const [moved, edited, created] = await historyOf(customer.id, sales);
    expect(edited).toMatchObject({ user: { id: id('sales') }, through: 'token', can: ['undo'] });
    expect(edited.fields).toEqual({ industry: { from: 'Retail', to: 'Legal' } });
    expect(inWords(moved)).toEqual([expect.stringMatching(/^Partner: Northgate.* > Bluepine/)]);
    expect([moved.can, created.can, created.through]).toEqual([[], [], 'screen']);
    expect((await undo(moved)).body.message).toBe('This kind of change cannot be undone.');
  });

  test('has roles, prices and settings, and each can be undone', async () => {
    const user = await make.user('/users', ['sales']);
    const [service] = (await admin.read('/services?q=Web application')).services;
    const { settings } = await admin.read('/settings');
    await admin.must(`/users/${user.id}`, { roles: ['manager', 'engineer'] });
    await admin.must(`/services/${service.id}`, { dayRates: { ...service.dayRates, USD: 123_400 } });
    await admin.must('/settings', { selfSignUp: !settings.selfSignUp });

    const made = [
      (await historyOf(user.id))[0],
      (await historyOf(service.id))[0],
      (await admin.read('/changes?settings=true')).changes[0],
    ];
    expect(made.flatMap(inWords)).toEqual([
      'Roles: Sales > Manager, Engineer',
      expect.stringMatching(/^Day rates: USD: \$[\d,.]+ > \$1,234.00$/),
      'Self sign up: No > Yes',
    ]);
    for (const change of made) expect((await undo(change)).status).toBe(200);
    expect((await admin.read(`/users/${user.id}`)).user.roles).toEqual(['sales']);
    expect((await admin.read(`/services/${service.id}`)).service.dayRates).toEqual(service.dayRates);
    expect((await admin.read('/settings')).settings.selfSignUp).toBe(settings.selfSignUp);
  });

  test('says of a secret only that it changed', async () => {
    await admin.must('/settings/ai', { apiKey: 'sk-never-stored' });
    const { signer, path } = await make.assessment();
    await (await as(signer.id)).must(`${path}/credentials`, { label: 'VPN', secret: 'hunter-two' });
    const [change] = (await admin.read('/changes?settings=true')).changes;
    expect(change).toMatchObject({ can: [], described: [{ label: 'API key', kind: 'secret', from: '', to: '' }] });
    expect(await stored()).not.toMatch(/sk-never-stored|hunter-two/);
  });

  test('takes a run of typing as one change, until a sentence is lost', async () => {
    const { findings } = await make.assessment({ findings: [{}] });
    const text = 'The form takes any value for the account, and the reply holds that account’s statements.';
    for (const description of [text.slice(0, 9), text.slice(0, 40), text, 'Gone.'])
      await engineer.call('POST', `/findings/${findings[0].id}`, { description }, { 'sallyport-typing': '1' });
    const [loss, typing] = await historyOf(findings[0].id, engineer);
    expect([typing.fields, loss.fields]).toEqual([
      { description: { from: '', to: text } },
      { description: { from: text, to: 'Gone.' } },
    ]);
    await undo(loss, engineer);
    expect((await engineer.read(`/findings/${findings[0].id}`)).finding.description).toBe(text);
  });

  test('lets the audit log find a record by a name that it had, until it is erased', async () => {
    const [first, last] = [unique('Before'), unique('After')];
    const customer = await make.customer({ name: first });
    await sales.must(`/customers/${customer.id}`, { name: last });
    const { auditEntries } = await admin.read(`/auditentries?q=${first}`);
    expect(auditEntries.map(({ about, formerNames }: any) => [about, ...formerNames])).toEqual([
      [last, first],
      [last, first],
    ]);

    const password = portal.account('admin').password;
    await admin.must('/deletions', { companyId: customer.id, password });
    await admin.must(`/deletions/${(await admin.read(`/deletions?q=${last}`)).deletions[0].id}/purge`, { password });
    await portal.runRoutines();
    expect(await stored()).not.toMatch(new RegExp(`${first}|${last}`));
  });
});

describe('undo', () => {
  test('is not offered for a field that has been changed again, until that is undone', async () => {
    const [customer, seller] = [await make.customer(), await as('sales')];
    for (const industry of ['First', 'Second']) await seller.must(`/customers/${customer.id}`, { industry });
    const history = async () => (await seller.read(`/changes?recordId=${customer.id}`)).changes;
    const [second, first] = await history();
    expect([second.can, first.can]).toEqual([['undo'], []]);
    await seller.must(`/changes/${second.id}/undo`);
    expect((await history()).find((change: any) => change.id === first.id).can).toEqual(['undo']);
  });

  test('is refused once its field has changed, also back to the same value, and only then', async () => {
    const customer = await make.customer({ industry: 'Retail' });
    for (const body of [{ industry: 'Legal' }, { industry: 'Energy' }, { industry: 'Legal' }, { taxId: 'T-1' }])
      await sales.must(`/customers/${customer.id}`, body);
    const [, third, second, first] = await historyOf(customer.id);
    expect((await undo(first)).body).toMatchObject({ code: 'changed-since', message: 'Industry has changed since.' });
    for (const change of [third, second, first]) expect((await undo(change)).status).toBe(200);
    expect(await customerNow(customer.id)).toMatchObject({ industry: 'Retail', taxId: 'T-1', version: 8 });
    expect((await undo(first)).status).toBe(409);
  });

  test('happens once when two people ask at once, and can itself be undone', async () => {
    const customer = await make.customer();
    await sales.must(`/customers/${customer.id}`, { status: 'live' });
    const [change] = await historyOf(customer.id);
    const replies = await Promise.all([undo(change), undo(change, sales)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await customerNow(customer.id)).status).toBe('prospect');
    await undo((await historyOf(customer.id))[0]);
    expect((await customerNow(customer.id)).status).toBe('live');
  });

  test('has the caller’s rights', async () => {
    const { customerId, signer } = await make.assessment({ stage: 'unscheduled' });
    await (await as(signer.id)).must(`/customers/${customerId}`, { shareResults: true });
    const [change] = await historyOf(customerId);
    expect([change.can, (await undo(change)).status]).toEqual([[], 403]);
  });

  test('restores a finding’s rating with its score', async () => {
    const cvssVector = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';
    const [finding] = (await make.assessment({ findings: [{ cvssVector }] })).findings;
    await engineer.must(`/findings/${finding.id}`, { cvssVector: cvssVector.replace('C:H/I:H/A:H', 'C:L/I:N/A:N') });
    await undo((await historyOf(finding.id))[0], engineer);
    expect((await engineer.read(`/findings/${finding.id}`)).finding).toMatchObject({
      cvssScore: 9.8,
      severity: 'critical',
    });
  });

  test('empties a firm’s own field that the change had filled', async () => {
    await admin.must('/findingfields', { key: 'room', label: 'Room', type: 'text' });
    const [finding] = (await make.assessment({ findings: [{}] })).findings;
    await engineer.must(`/findings/${finding.id}`, { custom: { room: 'B2' } });
    const [change] = await historyOf(finding.id);
    expect(change.described).toMatchObject([{ name: 'custom.room', from: '', to: 'B2' }]);
    await undo(change, engineer);
    expect((await engineer.read(`/findings/${finding.id}`)).finding.custom).toEqual({});
  });

  test('of a bulk edit returns every row but the one that was corrected by hand', async () => {
    const vendor = await make.vendor();
    const rows = Array.from({ length: 200 }, (_, index) => `Imported ${String(index).padStart(3, '0')},Retail`);
    const form = fileForm('list.csv', ['Company,Industry', ...rows].join('\n'), { commit: 'true' });
    const imported = await sales.post(`/vendors/${vendor.id}/customers/import`, form);
    const all = async () => (await sales.read(`/vendors/${vendor.id}/customers?limit=1000`)).customers;
    const ids = (await all()).slice(0, 30).map((customer: any) => customer.id);
    const edited = await sales.post('/bulk', { resource: 'customers', ids, changes: { industry: 'Legal' } });
    await sales.must(`/customers/${ids[7]}`, { industry: 'Energy' });

    const left = [{ recordId: ids[7], name: 'Imported 007', reason: 'It has changed since.' }];
    expect(await sales.must(`/batches/${batchOf(edited)}/undo`)).toMatchObject({ undone: 29, left });
    const steps = async (customerId: string) =>
      (await historyOf(customerId)).map(
        ({ through, fields }: any) => `${through} ${fields.industry.from} > ${fields.industry.to}`,
      );
    expect(await steps(ids[0])).toEqual(['undo Legal > Retail', 'bulk Retail > Legal', 'import null > Retail']);
    expect(await steps(ids[7])).toEqual(['screen Legal > Energy', 'bulk Retail > Legal', 'import null > Retail']);

    await make.quote({ customerId: ids[8] });
    const result = await sales.must(`/batches/${batchOf(imported)}/undo`);
    expect(result).toMatchObject({
      undone: 198,
      left: [...left, { name: 'Imported 008', reason: 'It now has quotes.' }],
    });
    expect((await all()).map(({ name }: any) => name)).toEqual(['Imported 007', 'Imported 008']);
  });

  test('of an import of past findings removes them and their assessment', async () => {
    const { projectId, customerId } = await make.assessment({ stage: 'unscheduled' });
    const manager = await as('manager');
    const counts = () =>
      Promise.all(
        ['findings', 'assessments'].map(
          async (list) => (await manager.read(`/${list}?customerId=${customerId}`)).count,
        ),
      );
    const before = await counts();
    const file = 'Title,Severity,Found on,Host,Status\nOld flaw,High,2024-01-05,old.example.com,Fixed';
    const imported = await manager.post(
      `/projects/${projectId}/findings/import`,
      fileForm('past.csv', file, { commit: 'true' }),
    );
    expect(await counts()).toEqual(before.map((count) => count + 1));
    expect((await manager.must(`/batches/${batchOf(imported)}/undo`)).left).toEqual([]);
    expect(await counts()).toEqual(before);
  });

  test('is open to a partner for their own batch, and brings back a deleted contact', async () => {
    const partner = await as('vendor-member');
    const { contact } = await partner.must(`/customers/${id('alder')}/contacts`, {
      name: 'Accounts',
      purposes: ['billing'],
    });
    await partner.must(`/batches/${batchOf(await partner.delete(`/contacts/${contact.id}`))}/undo`);
    expect((await partner.read(`/contacts/${contact.id}`)).contact).toEqual(contact);
  });

  test('is not offered for a sent quote', async () => {
    const sent = await sales.post(`/quotes/${(await make.quote()).id}/send`);
    expect([sent.status, batchOf(sent)]).toEqual([200, undefined]);
  });
});
