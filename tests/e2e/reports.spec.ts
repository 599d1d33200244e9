import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { docxText } from '../support/documents';
import { splitParagraph, wordTemplate } from '../support/word-template';
import { chooseFile, expect, inDialog, test } from './fixtures';

async function saved(page: Page, button: Locator) {
  const download = page.waitForEvent('download');
  await button.click();
  return (await download).path();
}

test('a customer issues a letter, a stranger checks it, and the customer revokes it', async ({ as, newPage }) => {
  const customer = await as('customer-admin');
  const { assessments } = await (await customer.request.get('/api/assessments?stage=delivered')).json();
  await customer.goto(`/app/assessments/${assessments[0].id}?tab=report`);
  const documents = customer.getByRole('region', { name: 'Other documents' });
  await inDialog(customer, 'Letter for an auditor', 'Issue the letter');
  const letter = await saved(customer, documents.getByRole('link', { name: 'Download PDF' }));

  const stranger = await newPage();
  await stranger.goto(await documents.locator('code').innerText());
  await expect(stranger.getByRole('heading', { name: 'This letter is genuine' })).toBeVisible();
  await chooseFile(stranger, stranger.getByRole('button', { name: 'Compare your copy' }), letter);
  await expect(stranger.getByText('Your copy is the file that was issued.')).toBeVisible();

  await inDialog(customer, 'Revoke');
  await expect(documents.getByText('Revoked on')).toBeVisible();
  await stranger.reload();
  await expect(stranger.getByRole('heading', { name: 'This letter is revoked' })).toBeVisible();
});

test('an admin changes the sections and uploads a Word template, after a mistake is named', async ({ as }) => {
  const admin = await as('admin', '/app/settings/admin?tab=reports');
  await admin.getByRole('link', { name: 'General' }).click();
  const sections = admin.getByRole('region', { name: 'Sections' });
  await sections.getByRole('button', { name: 'Edit Terms' }).click();
  await sections.getByRole('textbox', { name: 'Standard text' }).fill('Only for {{customer}}.');
  await sections.getByRole('button', { name: 'Move Terms up' }).click();
  await sections.getByRole('checkbox', { name: 'Methodology' }).uncheck();
  await sections.getByRole('button', { name: 'Save' }).click();
  await expect(admin.getByText('Saved.')).toBeVisible();

  await admin.getByRole('link', { name: 'Reports', exact: true }).click();
  await admin.getByRole('link', { name: 'Classic' }).click();
  const template = admin.getByRole('group', { name: 'Word template' });
  const upload = (text: string) =>
    chooseFile(admin, template.getByRole('button', { name: 'Upload' }), {
      name: 'ours.docx',
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(wordTemplate(splitParagraph('Our letterhead') + splitParagraph(text))),
    });
  await upload('{{rep|orts}}');
  await expect(admin.getByText(/Paragraph 2 of the body.*Did you mean \{\{report}}/)).toBeVisible();
  await upload('{{rep|ort}}');
  await expect(template).toContainText('ours.docx');

  const text = docxText(readFileSync(await saved(admin, admin.getByRole('button', { name: 'Sample as Word' }))));
  expect(text).toMatch(/Our letterhead.*Terms Only for Sample Customer\./);
  expect(text).not.toContain('Methodology');
  await admin.request.delete('/api/settings/reports/template', { headers: { 'x-requested-with': 'tests' } });
});
