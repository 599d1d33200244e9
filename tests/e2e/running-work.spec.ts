import type { Page } from '@playwright/test';
import { addDays, formatDateRange, mondayOf } from '../../contract/dates';
import { chooseFile, expect, inDialog, test } from './fixtures';

const today = new Date().toISOString().slice(0, 10);

async function call(page: Page, path: string, data?: object) {
  const reply = await page.request.fetch(`/api/${path}`, {
    method: data ? 'POST' : 'GET',
    data,
    headers: { 'X-Requested-With': 'tests' },
  });
  expect(reply.status(), path).toBe(200);
  return reply.json();
}

/** A new project of the demo's bank, scheduled for the demo's engineer. */
async function scheduled(manager: Page, name: string, startsOn: string) {
  const { customers } = await call(manager, 'customers?q=Alder');
  const { users } = await call(manager, 'users?q=Elena');
  const { services } = await call(manager, 'services?q=Web application');
  const { project } = await call(manager, `customers/${customers[0].id}/projects`, {
    name,
    serviceIds: [services[0].id],
  });
  await call(manager, `projects/${project.id}/scope`, { targets: ['live.example.com'] });
  const plan = {
    assessmentId: project.currentAssessmentId,
    startsOn,
    endsOn: addDays(startsOn, 4),
    engineerIds: [users[0].id],
  };
  await call(manager, `projects/${project.id}/schedule`, plan);
  return `assessments/${project.currentAssessmentId}`;
}

test("the customer's open page shows an ended status update and its finding, and another tenant hears nothing", async ({
  as,
}) => {
  const manager = await as('manager');
  const path = await scheduled(manager, 'Live pages', today);
  await manager.goto(`/app/${path}`);
  await inDialog(manager, 'Record a signed paper', 'Record authorization', async (dialog) => {
    await dialog.getByLabel('Signed by').fill('Camille Okafor');
    await dialog
      .locator('input[type=file]')
      .setInputFiles({ name: 'paper.txt', mimeType: 'text/plain', buffer: Buffer.from('Signed') });
  });
  await call(manager, `${path}/start`, {});
  await call(manager, `${path}/findings`, { title: 'Anyone can read statements', severity: 'high' });

  const stranger = await as('other-customer-admin');
  const heard: string[] = [];
  await stranger.exposeFunction('hear', (data: string) => heard.push(JSON.parse(data).resource));
  await stranger.evaluate(() => {
    const stream = new EventSource('/api/events');
    stream.onmessage = ({ data }) => (window as any).hear(data);
    return new Promise((resolve) => (stream.onopen = () => resolve(true)));
  });
  const customer = await as('customer-admin', `/app/${path}`);
  await expect(customer.getByText('No findings yet')).toBeVisible();
  await customer.getByRole('tab', { name: 'Updates' }).click();
  await expect(customer.getByText('No status updates yet')).toBeVisible();
  let loads = 0;
  customer.on('load', () => (loads += 1));

  const engineer = await as('engineer', `/app/${path}?tab=updates`);
  await inDialog(engineer, 'New status update', 'Open update', (dialog) => dialog.getByLabel('Title').fill('Day one'));
  await inDialog(engineer, 'Attach a finding', 'Attach', async (dialog) => {
    await dialog.getByRole('combobox').click();
    await engineer.getByRole('option', { name: 'Anyone can read statements' }).click();
  });
  await engineer.getByRole('button', { name: 'Mark ready' }).click();
  await expect(engineer.getByText('Ready', { exact: true })).toBeVisible();
  await inDialog(engineer, 'End and publish');

  await expect(customer.getByRole('region', { name: 'Day one' })).toContainText('Anyone can read statements');
  await customer.getByRole('tab', { name: 'Findings' }).click();
  await expect(customer.getByRole('row', { name: 'Anyone can read statements' })).toBeVisible();
  expect(loads).toBe(0);

  await customer.getByRole('tab', { name: 'Credentials' }).click();
  await inDialog(customer, 'Hand over credentials', 'Hand over', async (dialog) => {
    await dialog.getByLabel('What they are for').fill('Teller');
    await dialog.getByLabel('User name, password').fill('sample secret');
  });
  await engineer.getByRole('tab', { name: 'Credentials' }).click();
  await engineer.getByRole('button', { name: 'Reveal' }).click();
  await expect(engineer.getByRole('dialog')).toContainText('sample secret');
  await engineer.getByRole('button', { name: 'Hide' }).click();
  await engineer.getByRole('tab', { name: 'Files' }).click();
  await chooseFile(engineer, engineer.getByRole('button', { name: 'Upload files' }), {
    name: 'notes.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('Notes'),
  });
  await expect(engineer.getByText('Team only')).toBeVisible();

  await engineer.getByRole('link', { name: 'Calendar' }).click();
  await inDialog(customer, 'Stop testing now', 'Stop testing now', (dialog) =>
    dialog.getByLabel('Reason').fill('Outage'),
  );
  await expect(engineer.getByText('Stop testing Alder & Finch Bank.')).toBeVisible();
  await call(manager, `${path}/cancel`, {});

  // Events keep their order, so once the stranger's own has arrived, any other would have too.
  const { projects } = await call(stranger, 'projects');
  await call(manager, `projects/${projects[0].id}/scope`, { targets: ['own.brightwell.example'] });
  await expect.poll(() => heard).toContain('projects');
  expect(heard.filter((resource) => resource !== 'customers')).toEqual(['assets', 'projects']);
});

test('dragging moves a booking, a clash asks first, and dates read the same in every zone', async ({
  as,
  browser,
  demo,
}) => {
  const manager = await as('manager');
  const monday = mondayOf(addDays(today, 300));
  const path = await scheduled(manager, 'Dragged', monday);
  const { users } = await call(manager, 'users?q=Zhao');
  await call(manager, 'bookings', { kind: 'leave', userId: users[0].id, startsOn: monday, endsOn: monday });
  await manager.goto(`/app/workflows/calendar?from=${monday}`);
  const lane = (name: string) => manager.getByRole('group', { name });
  async function drag(from: string, to: string) {
    const bar = lane(from).getByRole('button', { name: 'Dragged' });
    await expect(bar).toBeVisible();
    const [held, target] = [(await bar.boundingBox())!, (await lane(to).boundingBox())!];
    await bar.dragTo(lane(to), { targetPosition: { x: held.x + held.width / 2 - target.x, y: target.height / 2 } });
  }
  await drag('Elena Varga', 'Kofi Asante');
  await drag('Kofi Asante', 'Wen Zhao');
  const dialog = manager.getByRole('dialog');
  await expect(dialog).toContainText('Wen Zhao is on leave');
  await dialog.getByLabel('Split from').fill(addDays(monday, 2));
  await expect(dialog).not.toContainText('on leave');
  await dialog.getByRole('button', { name: 'Save booking' }).click();
  for (const name of ['Kofi Asante', 'Wen Zhao'])
    await expect(lane(name).getByRole('button', { name: 'Dragged' })).toBeVisible();

  for (const timezoneId of ['Pacific/Pago_Pago', 'Pacific/Kiritimati']) {
    const page = await browser.newPage({ timezoneId, storageState: await manager.context().storageState() });
    await page.goto(`${demo.url}/app/${path}`);
    await expect(page.getByRole('complementary')).toContainText(formatDateRange(monday, addDays(monday, 4)));
    await page.getByRole('button', { name: 'Reschedule' }).click();
    await expect(page.getByLabel('First day')).toHaveValue(monday);
    await page.close();
  }
});
