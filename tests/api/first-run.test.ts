import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { foundFirm, setupLink } from '../../server/flows/people/found-firm';
import { systemContext } from '../../server/platform/context';
import { users } from '../../server/schema/users';
import { fileForm } from '../support/client';
import { factories } from '../support/factories';
import { openPortal } from '../support/portal';

const portal = await openPortal({ isEmpty: true });

async function firstAdmin() {
  const context = await systemContext(portal.runtime);
  await context.transact((work) => foundFirm(work, { name: 'New', isDemo: false }));
  const token = (await setupLink(context))!.split('token=')[1];
  const email = 'first@example.com';
  await portal.visitor().must('/auth/setup', { token, firmName: 'New', name: 'First', email });
  const [user] = await portal.database.db
    .update(users)
    .set({ status: 'active' })
    .where(eq(users.name, 'First'))
    .returning();
  return { admin: await portal.as(user!.id), adminId: user!.id };
}

test('the checklist leads a firm of one to its first report, and then goes', async () => {
  const { admin, adminId } = await firstAdmin();
  const steps = async () => (await admin.read('/app/dashboardv2')).dashboard.firstRun;
  const next = async () => {
    const all = await steps();
    const { label, path } = all[all.findLastIndex(({ done }: any) => done) + 1];
    return [label, path];
  };
  expect((await steps()).filter(({ done }: any) => done)).toEqual([]);
  await admin.must('/settings', { twoPersonRule: false });
  expect(await next()).toEqual(['Add your first customer', '/app/customers']);

  const [house] = (await admin.read('/vendors')).vendors;
  const { customer } = await admin.must(`/vendors/${house.id}/customers`, { name: 'Buyer' });
  expect(await next()).toEqual(['Write your first quote', '/app/quotes/create']);
  const body = await factories({ ...portal, as: async () => admin }).quoteBody();
  const { quote } = await admin.must(`/customers/${customer.id}/quotes`, body);
  expect(await next()).toEqual(['Turn the quote into work', `/app/quotes/${quote.id}`]);

  for (const move of ['send', 'accept', 'subscription']) await admin.must(`/quotes/${quote.id}/${move}`);
  const [{ id, projectId }] = (await admin.read('/assessments')).assessments;
  const path = `/assessments/${id}`;
  expect(await next()).toEqual(['Schedule the test', `/app${path}`]);
  await admin.must(`/users/${adminId}`, { roles: ['admin', 'engineer'] });
  await admin.must(`/projects/${projectId}/scope`, { targets: ['app.example.com'] });
  const days = { startsOn: portal.day(), endsOn: portal.day(4) };
  await admin.must(`/projects/${projectId}/schedule`, { assessmentId: id, ...days, engineerIds: [adminId] });
  expect((await next())[0]).toBe('Have it authorized');

  const { upload } = await admin.must(`${path}/uploads`, fileForm('paper.txt', 'Signed'));
  await admin.must(`${path}/authorize/paper`, { name: 'Signer', uploadId: upload.id });
  expect((await next())[0]).toBe('Test, and write it up');
  for (const move of ['start', 'submit']) await admin.must(`${path}/${move}`);
  expect((await next())[0]).toBe('Deliver your first report');
  await admin.must(`${path}/review`, { approve: true });
  expect(await steps()).toBeNull();
});
