import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import sharp from 'sharp';
import { chooseFile, expect, inDialog, test as shared } from './fixtures';

// These deliver one of the demo's reports, so they get a worker, and with it a demo, of their own.
const test = shared.extend<object, { ownDemo: boolean }>({ ownDemo: [true, { scope: 'worker' }] });

const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const tool = (page: Page, name: string, label: string) =>
  page.getByRole('group', { name: `${name} editor` }).getByRole('button', { name: label });
const saveState = (page: Page) => page.getByRole('status', { name: 'Save state' });
const panel = (page: Page, name: string) =>
  page.getByRole('group', { name: 'Panels' }).getByRole('button', { name }).click();

async function call(page: Page, path: string, data?: object) {
  const headers = { 'X-Requested-With': 'tests' };
  const reply = await page.request.fetch(`/api/${path}`, { method: data ? 'POST' : 'GET', data, headers });
  expect(reply.ok(), await reply.text()).toBe(true);
  return reply.json();
}

async function openNewFinding(page: Page, values: object = {}) {
  const { assessments } = await call(page, 'assessments?stage=testing&onHold=false&sort=name');
  const { finding } = await call(page, `assessments/${assessments[0].id}/findings`, {
    title: 'Sample',
    severity: 'critical',
    ...values,
  });
  const path = `/app/ai/editor/findings/${finding.id}`;
  await page.goto(path);
  return { ...finding, path, stored: async () => (await call(page, `findings/${finding.id}`)).finding };
}

async function typeAt(box: Locator, end: 'Home' | 'End', text: string) {
  await box.click();
  // For a moment after it gets the focus, ProseMirror puts the caret back where it was.
  await expect(async () => {
    await box.press(`Control+${end}`);
    const isAtEnd = ({ editor: { state } }: any, first: boolean) =>
      state.selection.from === (first ? 1 : state.doc.content.size - 1);
    expect(await box.evaluate(isAtEnd, end === 'Home')).toBe(true);
  }).toPass();
  await box.pressSequentially(text);
}

const paste = (box: Locator, types: Record<string, string>) =>
  box.evaluate((element, data) => {
    const clipboardData = new DataTransfer();
    for (const [type, text] of Object.entries(data)) clipboardData.setData(type, text);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, types);

test('two people edit one finding, and both edits survive', async ({ as }) => {
  const first = await as('engineer');
  const finding = await openNewFinding(first);
  const second = await as('manager', finding.path);
  await expect(second.getByText('Also here: Elena Varga')).toBeVisible();

  await second.context().setOffline(true);
  await field(second, 'Impact').fill('Impact by the manager.');
  await field(second, 'Remediation').fill('Rotate the key.');
  await field(first, 'Description').fill('Description by the engineer.');
  await field(first, 'Remediation').fill('Patch the server.');
  await expect(saveState(first)).toHaveText('Saved');
  await second.context().setOffline(false);

  const conflict = second.getByRole('region', { name: 'Two versions of Remediation' });
  await expect(conflict).toContainText('Patch');
  await expect(field(second, 'Description')).toHaveText('Description by the engineer.');
  await conflict.getByRole('button', { name: 'Combine the two' }).click();
  await conflict.getByRole('button', { name: 'Save the combined text' }).click();
  await expect(saveState(second)).toHaveText('Saved');
  expect(await finding.stored()).toMatchObject({
    description: 'Description by the engineer.',
    impact: 'Impact by the manager.',
    remediation: 'Patch the server.\n\nRotate the key.',
  });
  await expect(field(first, 'Impact')).toHaveText('Impact by the manager.');
});

test('text typed offline survives a reload and an ended sign-in', async ({ as }) => {
  const page = await as('engineer');
  const finding = await openNewFinding(page);
  await field(page, 'Impact').click();
  await page.context().setOffline(true);
  await field(page, 'Impact').pressSequentially('Typed on a train.');
  await expect(saveState(page)).toContainText('Offline');
  await page.goto('about:blank');
  await page.context().setOffline(false);
  await page.goto(finding.path);
  await expect(field(page, 'Impact')).toHaveText('Typed on a train.');
  await expect(saveState(page)).toHaveText('Saved');

  const cookies = await page.context().cookies();
  await typeAt(field(page, 'Impact'), 'End', ' And later.');
  await page.context().clearCookies();
  await expect(page.getByText('Your sign-in has ended')).toBeVisible();
  await page.context().addCookies(cookies);
  await page.reload();
  await expect.poll(async () => (await finding.stored()).impact).toBe('Typed on a train. And later.');
});

test('pasted HTTP keeps its bytes, Word keeps its structure, and a screenshot is blacked out', async ({ as }) => {
  const page = await as('engineer');
  const finding = await openNewFinding(page);
  await field(page, 'Evidence').click();
  await paste(field(page, 'Evidence'), { 'text/plain': 'GET / HTTP/1.1\r\nHost: a  \r\n\r\nbody' });
  await page.keyboard.type('=1');
  const { height } = (await field(page, 'Evidence').boundingBox())!;
  await field(page, 'Evidence').click({ position: { x: 99, y: height - 4 } });
  await page.keyboard.type('Below.');
  const notes = '- one\n\n```sh\nid\n```';
  await field(page, 'References').click();
  await paste(field(page, 'References'), { 'text/plain': notes });
  const item = (level: number, bullet: string, text: string) =>
    `<p style="mso-list:l0 level${level} lfo1"><span style="mso-list:Ignore">${bullet} </span>${text}</p>`;
  await field(page, 'Remediation').click();
  await paste(field(page, 'Remediation'), {
    'text/html': `<h2>Steps</h2>${item(1, '1.', '<b>Patch</b>')}${item(2, 'o', 'Today')}${item(1, '2.', 'Test')}<table><tr><td><p>a</p></td><td>b</td></tr></table>`,
  });

  await field(page, 'Description').click();
  await paste(field(page, 'Description'), {
    'text/html': '<p>Words<img src="data:," alt=""></p>',
    'text/plain': 'Words',
  });
  await expect(page.getByText('pasted without its pictures')).toBeVisible();

  await field(page, 'Impact').fill('Kept.');
  const png = await sharp({ create: { width: 300, height: 200, channels: 3, background: '#fff' } })
    .png()
    .toBuffer();
  const add = (buffer: Buffer) =>
    chooseFile(page, tool(page, 'Impact', 'Add screenshot'), { name: 'shot.png', mimeType: 'image/png', buffer });
  await add(png.subarray(0, 100));
  await expect(page.getByText(/shot.png was not added.*damaged/)).toBeVisible();
  await add(png);
  await page.getByLabel('Caption').fill('The page');
  await inDialog(page, 'Crop, mark or black out', 'Apply', (dialog) => {
    const area = dialog.getByRole('application');
    return area.dragTo(area, { sourcePosition: { x: 20, y: 20 }, targetPosition: { x: 120, y: 80 } });
  });

  await page.getByLabel('CVSS vector').fill('(cvss:3.1/av:n /ac:l/pr:n/ui:n/s:u/c:h/i:n/a:n)');
  await inDialog(page, 'Calculator', 'Use this vector', (dialog) =>
    dialog.getByRole('group', { name: 'Integrity' }).getByRole('button', { name: 'High' }).click(),
  );
  await expect(saveState(page)).toHaveText('Saved');
  const stored = await finding.stored();
  expect(stored).toMatchObject({
    cvssScore: 9.1,
    evidence: '```http\nGET / HTTP/1.1\r\nHost: a  \r\n\r\nbody=1\n```\n\nBelow.',
    references: notes,
    remediation: '## Steps\n\n1. **Patch**\n   - Today\n2. Test\n\n| a | b |\n| - | - |',
    impact: expect.stringMatching(/^Kept\.\n\n!\[The page\]/),
  });
  const image = await (await page.request.get(/\((.*)\)/.exec(stored.impact)![1]!)).body();
  expect([
    ...(await sharp(image).extract({ left: 60, top: 50, width: 1, height: 1 }).removeAlpha().raw().toBuffer()),
  ]).toEqual([0, 0, 0]);
  const { violations } = await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa', 'wcag22aa']).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
});

test('a report stays open while its outline and checks lead through it, and a draft is checked and deleted', async ({
  as,
}) => {
  const page = await as('engineer');
  const finding = await openNewFinding(page, {
    title: 'Last one',
    severity: 'info',
    impact: 'It harms {{asset}}. TODO',
  });
  const path = `assessments/${finding.assessmentId}`;
  await page.getByRole('button', { name: 'Add a location' }).click();
  await page.getByRole('button', { name: /^Replace \{\{asset/ }).click();
  await expect.poll(async () => (await finding.stored()).impact).toMatch(/^It harms [^{]+ TODO$/);
  await page.getByLabel('CVSS vector').fill('CVSS:3.1/AV:Q');
  await expect(saveState(page)).toContainText('Not saved');
  for (const title of 'ABCDE') await call(page, `${path}/findings`, { title, severity: 'low' });
  await call(page, path, { executiveSummary: 'We found 99 findings.' });

  await page.goto(`/app/ai/editor/pentests/${finding.assessmentId}`);
  await page.getByRole('link', { name: 'Last one' }).click();
  await expect(page.getByRole('region', { name: finding.reference }).getByLabel('Title')).toBeFocused();
  await expect(page.getByText('A change to a field that is not shown here')).toBeVisible();
  await expect(page).toHaveURL(/pentests.*page=\d/);
  await page.getByRole('button', { name: 'Submit for proofreading' }).click();
  await expect(page.getByRole('dialog')).toContainText(`changes to ${finding.reference} that are not saved`);
  await page.getByRole('status').filter({ hasText: '99 findings' }).getByRole('button', { name: 'Go there' }).click();
  await expect(field(page, 'Executive summary')).toBeFocused();

  const { statusUpdate } = await call(page, `${path}/statusupdates`, { title: 'Early' });
  await call(page, `statusupdates/${statusUpdate.id}/findings`, { findingId: finding.id });
  await page.goto(`/app/${path}?tab=updates`);
  await page.getByRole('region', { name: 'Early' }).getByRole('button', { name: 'End and publish' }).click();
  await expect(page.getByRole('dialog')).toContainText('“TODO” looks like a note to self');
  await expect(page.getByRole('dialog')).not.toContainText('99 findings');

  await page.goto(finding.path);
  await inDialog(page, 'Delete finding');
  await expect(page.getByRole('complementary', { name: 'Outline' })).toContainText('low');
  await expect(page.getByRole('link', { name: 'Last one' })).toHaveCount(0);
});

test('a comment stays on its passage while a report is rejected, corrected and approved', async ({ as }) => {
  const author = await as('engineer');
  const finding = await openNewFinding(author, {
    title: 'Weak signing key',
    description: 'The key is short and guessable',
  });
  const report = `/app/ai/editor/pentests/${finding.assessmentId}`;
  await author.goto(report);
  await field(author, 'Executive summary').fill('Teh portal is sound.');
  await inDialog(author, 'Submit for proofreading', 'Submit');

  const reader = await as('proofreader', report);
  await field(reader, 'Executive summary').fill('The portal is sound.');
  const section = reader.getByRole('region', { name: finding.reference });
  await typeAt(section.getByRole('textbox', { name: 'Description' }), 'End', '');
  await reader.keyboard.press('Control+Shift+ArrowLeft');
  await expect.poll(() => reader.evaluate(() => String(getSelection()))).toBe('guessable');
  await section.getByRole('button', { name: 'Comment on the selection' }).click();
  await reader.getByLabel('Your comment').fill('How quickly?');
  await reader.getByRole('button', { name: 'Post' }).click();
  await expect(section.locator('mark')).toHaveText('guessable');
  await inDialog(reader, 'Send back', 'Send back', (dialog) =>
    dialog.getByLabel('What must change').fill('See my comment.'),
  );

  await expect(author.getByText('See my comment.')).toBeVisible();
  await panel(author, 'Changes');
  const edits = author.getByRole('region', { name: 'Edited in the last proofreading' });
  await expect(edits.locator('del')).toHaveText('Teh');
  await expect(edits.locator('ins')).toHaveText('The');
  await author.goto(finding.path);
  await typeAt(field(author, 'Description'), 'Home', 'A guessable key is bad. ');
  await typeAt(field(author, 'Description'), 'End', ' within an hour.');
  await expect(saveState(author)).toHaveText('Saved');
  await author.reload();
  const after = () => author.locator('mark').evaluate((mark) => `${mark.textContent}|${mark.nextSibling?.textContent}`);
  await expect.poll(after).toBe('guessable| within an hour.');
  await author.goto(report);
  await inDialog(author, 'Submit for proofreading', 'Submit');

  await panel(reader, 'Changes');
  await expect(reader.getByRole('region', { name: 'Changed since the last round' })).toContainText('within an hour');
  await reader.getByRole('button', { name: 'Approve and deliver' }).click();
  await call(author, `findings/${finding.id}`, { impact: 'Slipped in.' });
  const approve = reader.getByRole('dialog').getByRole('button', { name: 'Approve and deliver' });
  await approve.click();
  await expect(reader.getByRole('dialog').locator('ins')).toHaveText('Slipped in.');
  await approve.click();
  await expect(reader.getByText('The report is delivered.')).toBeVisible();
  expect(await finding.stored()).toMatchObject({ writing: 'approved', hasUnpublishedChanges: false });
});
