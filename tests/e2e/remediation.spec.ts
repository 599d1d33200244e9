import type { Page } from '@playwright/test';
import { chooseFile, expect, inDialog, test } from './fixtures';

async function call(page: Page, path: string, data?: object) {
  const reply = await page.request.fetch(`/api/${path}`, {
    method: data ? 'POST' : 'GET',
    data,
    headers: { 'x-requested-with': 'tests' },
  });
  expect(reply.status(), await reply.text()).toBe(200);
  return reply.json();
}

const figure = (page: Page, table: string, row: string) =>
  page.getByRole('table', { name: table }).getByRole('row', { name: row }).getByRole('cell').first();

test('a finding is assigned, retested location by location, and the chart moves', async ({ as }) => {
  const [manager, customer, engineer] = [await as('manager'), await as('other-customer-admin'), await as('engineer')];
  const { company, user } = await call(customer, 'app/session');
  const { project } = await call(manager, `customers/${company.id}/projects`, { name: 'Pharmacy app', serviceIds: [] });
  const [{ id: assetId }] = (await call(manager, `projects/${project.id}/scope`, { targets: ['rx.example.com'] }))
    .assets;
  const assessment = `assessments/${project.currentAssessmentId}`;
  const today = new Date().toISOString().slice(0, 10);
  await call(manager, `projects/${project.id}/schedule`, {
    assessmentId: project.currentAssessmentId,
    startsOn: today,
    endsOn: today,
    engineerIds: [(await call(engineer, 'app/session')).user.id],
  });
  await call(customer, `${assessment}/authorize`, { name: user.name });
  await call(engineer, `${assessment}/start`, {});
  const locations = ['/orders', '/refills', '/notes'].map((place) => ({ assetId, place }));
  const { finding } = await call(engineer, `${assessment}/findings`, {
    title: 'Other patients’ orders',
    severity: 'high',
    locations,
  });
  await call(engineer, `findings/${finding.id}/ready`, {});
  const { statusUpdate } = await call(engineer, `${assessment}/statusupdates`, {});
  await call(engineer, `statusupdates/${statusUpdate.id}/findings`, { findingId: finding.id });
  await call(engineer, `statusupdates/${statusUpdate.id}/end`, {});

  const insights = `/app/projects/${project.id}?tab=insights`;
  await customer.goto(insights);
  await figure(customer, 'Open by severity', 'High').getByRole('link', { name: '1' }).click();
  await expect(customer.getByText('1 finding', { exact: true })).toBeVisible();
  await customer.getByRole('link', { name: finding.title }).click();
  await inDialog(customer, 'Assign', 'Assign', async (dialog) => {
    await dialog.getByRole('combobox').click();
    await customer.getByRole('option', { name: user.name }).click();
  });
  await expect(
    customer.getByRole('complementary').getByRole('definition').filter({ hasText: user.name }),
  ).toBeVisible();
  await customer.getByLabel('Write a comment').fill('Fixed in release 12.');
  await customer.getByRole('button', { name: 'Post comment' }).click();
  await expect(customer.getByLabel('Write a comment')).toBeEmpty();
  await inDialog(customer, 'Request a retest', undefined, (dialog) =>
    dialog.getByLabel('What was changed').fill('Owner check added'),
  );
  await customer.goto(insights);

  await engineer.goto('/app/retests');
  await engineer.getByRole('link', { name: finding.title }).click();
  await expect(engineer.getByText('Owner check added')).toBeVisible();
  await expect(engineer.getByText('Fixed in release 12.')).toBeVisible();
  const markFixed = (...places: string[]) =>
    inDialog(engineer, 'Record a retest', 'Record', async (dialog) => {
      for (const name of places) {
        await dialog.getByRole('group', { name }).getByRole('radio', { name: 'Fixed' }).check();
        await dialog.getByRole('group', { name }).getByLabel('Evidence here').fill('Answers 404 now.');
      }
    });
  await markFixed('/orders', '/refills');
  await expect(engineer.getByText('2 of 3 fixed')).toBeVisible();
  await expect(figure(customer, 'Open by severity', 'High')).toHaveText('1');
  await markFixed('/notes');
  await expect(engineer.getByText('3 of 3 fixed')).toBeVisible();

  await expect(figure(customer, 'Deadlines', 'Fixed in time')).toHaveText('1');
  await expect(customer.getByRole('region', { name: 'Open by severity' })).toContainText('Nothing is open.');
  await expect(
    customer.getByRole('region', { name: 'Deadlines' }).locator('svg').getByText('Fixed in time'),
  ).toBeVisible();
  await customer.getByRole('link', { name: /^Inbox, \d+ unread/ }).click();
  await expect(customer.getByRole('row', { name: /A retest was recorded.*Pharmacy app/ })).toHaveCount(2);

  await manager.goto(`/app/projects/${project.id}?tab=findings`);
  await manager.getByRole('button', { name: 'Import past findings' }).click();
  const buffer = Buffer.from(
    'Ref,Title,Severity,Date\nOLD-1,Weak ciphers,Moderate,03/02/2020\nOLD-2,Open redirect,LOW,3 Feb 2020',
  );
  await chooseFile(manager, manager.getByRole('button', { name: 'Choose a file' }), {
    name: 'past.csv',
    mimeType: 'text/csv',
    buffer,
  });
  await expect(manager.getByText('day first or month first?')).toBeVisible();
  await manager.getByRole('combobox', { name: 'Order of dates' }).click();
  await manager.getByRole('option', { name: /^Day first/ }).click();
  await manager.getByRole('button', { name: 'Import 2 rows' }).click();
  await manager.getByRole('button', { name: 'Done' }).click();

  await customer.goto('/app/findings');
  await customer.getByRole('button', { name: 'Select rows' }).click();
  for (const title of ['Weak ciphers', 'Open redirect']) await customer.getByLabel(`Select ${title}`).check();
  await inDialog(customer, 'Accept the risk', undefined, (dialog) => dialog.getByLabel('Reason').fill('Being retired'));
  await expect(customer.getByRole('row', { name: /OLD-\d.*Risk accepted/ })).toHaveCount(2);
});

test('each figure on a home page opens a list of that length', async ({ as }) => {
  for (const role of ['customer-admin', 'admin']) {
    const page = await as(role);
    for (const { label, count } of (await call(page, 'app/dashboardv2')).dashboard.figures) {
      await page.getByRole('link', { name: `${count} ${label}` }).click();
      await expect(
        page.getByText(new RegExp(`^${count} (waiting )?(finding|assessment|retest|request|quote|subscription)s?$`)),
      ).toBeVisible();
      await page.goBack();
    }
  }
});
