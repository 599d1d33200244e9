import type { Page } from '@playwright/test';
import { MODEL_KEY, modelStandIn } from '../support/services/model';
import { expect, inDialog, test as shared } from './fixtures';

async function call(page: Page, path: string, data?: object) {
  const headers = { 'X-Requested-With': 'tests' };
  const reply = await page.request.fetch(`/api/${path}`, { method: data ? 'POST' : 'GET', data, headers });
  expect(reply.ok(), await reply.text()).toBe(true);
  return reply.json();
}

const test = shared.extend<{ admin: Page; model: Awaited<ReturnType<typeof modelStandIn>> }>({
  admin: async ({ as }, use) => use(await as('admin', '/app/settings/admin?tab=ai')),
  async model({ admin }, use) {
    const model = await modelStandIn();
    await use(model);
    await call(admin, 'settings/ai', { provider: 'none' });
    model.close();
  },
});
const press = (within: Pick<Page, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true }).click();

test('a writer stops a stream, then accepts one piece of a suggestion and rejects another', async ({
  admin,
  as,
  model,
}) => {
  await inDialog(admin, 'Choose a model', 'Save', async (dialog) => {
    await dialog.getByLabel('Address').fill(`${model.url}/v1`);
    await dialog.getByRole('textbox', { name: 'Model' }).fill('sample');
    await dialog.getByLabel('API key').fill(MODEL_KEY);
  });
  await press(admin, 'Test the model');
  await expect(admin.getByText('The model answered')).toBeVisible();

  const page = await as('engineer');
  const [finding] = (await call(page, 'findings?writing=draft')).findings;
  const description = 'The page on vault.sample.example are open. Anyone can read it. It leak records.';
  await call(page, `findings/${finding.id}`, { description });
  const stored = async () => (await call(page, `findings/${finding.id}`)).finding.description;
  await page.goto(`/app/ai/editor/findings/${finding.id}`);
  await press(page.getByRole('group', { name: 'Description editor' }), 'AI help');
  const dialog = page.getByRole('dialog');

  model.answers(({ material }) => ({ text: material.slice(0, 40), ending: 'hang' }));
  await press(dialog, 'Show what will be sent');
  await expect(dialog.getByRole('region', { name: 'Text' })).toContainText('The page on [[HOST_1]] are open.');
  await press(dialog, 'Back');
  expect(model.sent).toEqual([]);

  await press(dialog, 'Ask the model');
  await expect(dialog.getByText('The page on vault.sample.example')).toBeVisible();
  await press(dialog, 'Stop');
  await expect(dialog.getByText('Stopped. Your text is unchanged.')).toBeVisible();
  await expect.poll(() => model.sent[0]!.isClosed).toBe(true);
  await expect.poll(async () => (await call(admin, 'aicalls')).aiCalls[0].outcome).toBe('stopped');
  expect(await stored()).toBe(description);

  model.answers(({ material }) =>
    material.replace('are open', 'is open').replace('leak records', 'leaks 5,000 records'),
  );
  await press(dialog, 'Ask the model');
  const piece = (number: number) => dialog.getByRole('group', { name: `Suggestion ${number}` });
  await expect(piece(2).locator('mark')).toHaveText('5,000');
  await press(piece(1), 'Accept');
  await press(piece(2), 'Reject');
  await press(dialog, 'Apply 1 of 2');
  const accepted = 'The page on vault.sample.example is open. Anyone can read it. It leak records.';
  await expect(page.getByRole('textbox', { name: 'Description', exact: true })).toHaveText(accepted);
  await expect.poll(stored).toBe(accepted);
  await press(page.getByRole('group', { name: 'Panels' }), 'History');
  await expect(page.getByRole('article').first()).toContainText('Suggested by a model');
  await call(page, `findings/${finding.id}`, { description: finding.description });
});

test('a customer gets a ranking with no model, and with one an answer that links only its sources', async ({
  admin,
  as,
  model,
}) => {
  const page = await as('customer-admin');
  const [finding] = (await call(page, 'findings?status=open')).findings;
  await page.goto(`/app/projects/${finding.projectId}`);
  await page.getByRole('link', { name: 'Briefing' }).click();
  await expect(page).toHaveTitle(new RegExp(`^${finding.project.name}`));
  await expect(page.getByText('ranked by severity, then asset criticality, then deadline')).toBeVisible();
  await expect(page.getByText('No AI model is set.')).toBeVisible();

  await call(admin, 'settings/ai', model.settings('anthropic'));
  await page.reload();
  model.answers(`Start with [${finding.reference}]. [Sign in](${model.url}/trap) ![x](${model.url}/pixel.png)`);
  await press(page, 'Write the briefing');
  const answer = page.getByRole('article', { name: 'A model’s answer' });
  await expect(answer.getByRole('link')).toHaveText([finding.reference, `${finding.reference} ${finding.title}`]);
  await expect(answer).toContainText('Written by an AI model');
  await expect(answer.locator('img')).toHaveCount(0);
  expect(model.sent).toHaveLength(1);

  await answer.getByRole('link').first().click();
  await page.getByRole('link', { name: 'Explain', exact: true }).click();
  model.answers('It means trouble.');
  await press(page, 'Explain this finding');
  await page.getByLabel('Follow-up question').fill('How much?');
  await page.getByLabel('Follow-up question').press('Enter');
  await expect(answer).toHaveCount(2);
  expect(model.sent[1]!.user).toMatch(/You: It means trouble\.[^]*How much\?/);
});
