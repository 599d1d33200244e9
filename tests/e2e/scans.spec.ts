import type { Page } from '@playwright/test';
import { nessusFile } from '../support/scans';
import { expect, test } from './fixtures';

async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.getByRole('group', { name: 'Import scans' }).dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('heading', { name })).toBeVisible();
}

test('a dropped file is triaged by keyboard into a finding, and a second scan shows the difference', async ({ as }) => {
  const page = await as('engineer', '/app/projects');
  await page.getByRole('link', { name: 'Internet perimeter' }).click();
  await page.getByRole('tab', { name: 'Scans' }).click();
  const scansTab = page.url();
  const rule = (name: string) => page.getByRole('row', { name });

  await drop(page, 'monday.nessus', nessusFile({ '203.0.113.5': [71, 72], '198.51.100.9': [71] }));
  await expect(rule('Rule 71')).toContainText('1 outside the scope');
  await rule('Rule 71').getByRole('link').focus();
  await page.keyboard.press('p');
  await expect(rule('Rule 71')).toContainText('Promoted');
  await page.keyboard.press('j');
  await page.keyboard.press('d');
  await expect(rule('Rule 72')).toContainText('Dismissed');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Banner')).toBeVisible();

  await page.goto(scansTab);
  await drop(page, 'friday.nessus', nessusFile({ '203.0.113.5': [72, 73] }));
  await expect(page.getByRole('main')).toContainText('1 new, 1 still there, 1 gone');
  await expect(rule('Rule 72')).toContainText('Dismissed');
  await page.getByRole('tab', { name: 'Gone' }).click();
  await rule('Rule 71').getByRole('link', { name: 'Worth a retest' }).click();
  await expect(page.getByRole('heading', { name: 'Rule 71' })).toBeVisible();
  await expect(page.getByRole('main')).toContainText('198.51.100.9');
});
