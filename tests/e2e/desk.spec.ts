import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import sharp from 'sharp';
import { extractText } from 'unpdf';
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

const blankPng = () =>
  sharp({ create: { width: 300, height: 200, channels: 3, background: '#fff' } })
    .png()
    .toBuffer();

const paste = (box: Locator, types: Record<string, string>) =>
  box.evaluate((element, data) => {
    const clipboardData = new DataTransfer();
    for (const [type, text] of Object.entries(data)) clipboardData.setData(type, text);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, types);

test('two people type in one field, at once and through a cut, and each undoes only their own words', async ({
  as,
}) => {
  const first = await as('engineer');
  const finding = await openNewFinding(first, { remediation: 'Do this.' });
  const second = await as('manager', finding.path);
  const [mine, theirs] = [field(first, 'Remediation'), field(second, 'Remediation')];
  await expect(second.getByText('Also here: Elena Varga')).toBeVisible();
  await expect(second.getByRole('img', { name: 'Elena Varga is here' })).toBeVisible();

  await second.context().setOffline(true);
  await typeAt(theirs, 'Home', 'Rotate. ');
  await typeAt(mine, 'End', ' Patch.');
  await expect(saveState(first)).toHaveText('Saved');
  await second.context().setOffline(false);
  await Promise.all([second.keyboard.type('Then wait. ', { delay: 40 }), first.keyboard.type(' Test.', { delay: 40 })]);
  const whole = 'Rotate. Then wait. Do this. Patch. Test.';
  for (const box of [mine, theirs]) await expect(box).toHaveText(whole);
  await expect(theirs.locator('.caret')).toHaveAttribute('data-name', 'Elena Varga');
  await expect.poll(async () => (await finding.stored()).remediation).toBe(whole);

  for (let times = 0; times < 12; times += 1) await first.keyboard.press('Control+z');
  await expect(theirs).toHaveText('Rotate. Then wait. Do this.');
});

test('text typed offline in two tabs is sent from another page, and signing out asks first', async ({ as }) => {
  const page = await as('engineer');
  const finding = await openNewFinding(page, { impact: 'Middle.' });
  const tab = await page.context().newPage();
  await tab.goto(finding.path);
  await expect(field(tab, 'Impact')).toBeVisible();
  await page.context().setOffline(true);
  await typeAt(field(tab, 'Impact'), 'End', ' Second tab.');
  await tab.close();
  await typeAt(field(page, 'Impact'), 'Home', 'First tab. ');
  await page.getByRole('complementary', { name: 'Outline' }).getByRole('link').last().click();
  await expect(page).not.toHaveURL(new RegExp(finding.id));
  await page.getByRole('button', { name: /^Account/ }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.getByRole('button', { name: 'Stay signed in' }).click();

  await page.context().setOffline(false);
  await expect.poll(async () => (await finding.stored()).impact).toBe('First tab. Middle. Second tab.');
});

test('a screenshot arrives although its page was left, and a pasted table stays one table', async ({ as }) => {
  const page = await as('engineer');
  const finding = await openNewFinding(page, { impact: 'Kept.' });
  await field(page, 'Evidence').click();
  await paste(field(page, 'Evidence'), {
    'text/html':
      '<table><tr><th>x<sup>2</sup></th><th><h3>H<sub>2</sub>O</h3></th></tr><tr><td>one<br>two<ul><li>a</li><li>b</li></ul></td><td><pre>id\nls -l</pre></td></tr></table>',
  });

  let letThrough = () => {};
  const held = new Promise<void>((resolve) => (letThrough = resolve));
  await page.route('**/assessments/*/uploads', (route) => held.then(() => route.continue()));
  await chooseFile(page, tool(page, 'Impact', 'Add screenshot'), {
    name: 'late.png',
    mimeType: 'image/png',
    buffer: await blankPng(),
  });
  await expect
    .poll(async () => (await finding.stored()).evidence)
    .toBe('| x² | **H₂O** |\n| - | - |\n| one<br>two<br>- a<br>- b | `id`<br>`ls -l` |');
  await expect(saveState(page)).toHaveText('Saving…');
  await page.getByRole('link', { name: 'View finding' }).click();
  await expect(field(page, 'Impact')).toHaveCount(0);
  letThrough();
  await expect.poll(async () => (await finding.stored()).impact).toMatch(/^Kept\.\n\n!\[late\]/);
});

test('a secret is masked in a click, and the PDF follows and keeps its place', async ({ as }) => {
  const page = await as('engineer');
  const finding = await openNewFinding(page, { evidence: 'It took `password=hunter2hunter2`.' });
  await panel(page, 'Checks');
  await page.getByRole('group', { name: 'Unmasked secrets' }).getByRole('button', { name: 'Mask it' }).click();
  await expect(field(page, 'Evidence')).toHaveText('It took password=••••••••.');

  await panel(page, 'PDF');
  const pdf = page.getByRole('region', { name: 'The report as a PDF' });
  await expect(pdf.locator('canvas').first()).toBeVisible({ timeout: 90_000 });
  await pdf.evaluate((element) => element.scrollTo(0, 1500));
  const download = page.getByRole('link', { name: 'Download' });
  const [before, drawn] = [
    await download.getAttribute('href'),
    pdf.getByRole('img', { name: 'Page 3', exact: true }).locator('canvas'),
  ];
  await drawn.evaluate((canvas) => (canvas.id = 'old'));
  await typeAt(field(page, 'Impact'), 'End', 'Freshly typed.');
  await expect(download).not.toHaveAttribute('href', before!, { timeout: 90_000 });
  await expect(drawn).not.toHaveId('old');
  expect(await pdf.evaluate((element) => element.scrollTop)).toBe(1500);
  const file = await (await page.request.get((await download.getAttribute('href'))!)).body();
  expect((await extractText(new Uint8Array(file), { mergePages: true })).text).toContain('Freshly typed.');
  expect((await finding.stored()).evidence).not.toContain('hunter');
});

test('a page that does not edit loads neither the editor nor Yjs', async ({ as }) => {
  const page = await as('engineer');
  const finding = await openNewFinding(page);
  await expect(field(page, 'Impact')).toBeVisible();
  const holdsEditor = () =>
    page.evaluate(async () => {
      const scripts = performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js'));
      const texts = await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()));
      return ['ProseMirror-focused', 'Yjs was already imported'].map((sign) =>
        texts.some((text) => text.includes(sign)),
      );
    });
  expect(await holdsEditor()).toEqual([true, true]);
  for (const path of ['', '/findings', `/findings/${finding.id}`, `/assessments/${finding.assessmentId}`]) {
    await page.goto(`/app${path}`);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    expect(await holdsEditor(), path).toEqual([false, false]);
  }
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
  const png = await blankPng();
  const add = (buffer: Buffer) =>
    chooseFile(page, tool(page, 'Impact', 'Add screenshot'), { name: 'shot.png', mimeType: 'image/png', buffer });
  await add(png.subarray(0, 100));
  await expect(page.getByText(/shot.png was not added.*damaged/)).toBeVisible();
  await add(png);
  await page.getByLabel('Caption', { exact: true }).fill('The page');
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
  await expect(page.getByRole('dialog')).toContainText(`${finding.reference} has a change to`);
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
  const summary = field(reader, 'Executive summary');
  await typeAt(summary, 'Home', '');
  for (let times = 0; times < 3; times += 1) await reader.keyboard.press('Delete');
  await reader.keyboard.type('The');
  await typeAt(summary, 'End', '');
  await reader.keyboard.press('Enter');
  await reader.keyboard.type('Never wanted.');
  await reader.keyboard.press('Backspace');
  await expect(summary.getByRole('deletion')).toHaveText(['Teh']);
  await expect(saveState(reader)).toHaveText('Saved');
  const storedSummary = async () =>
    (await call(author, `assessments/${finding.assessmentId}`)).assessment.executiveSummary;
  expect(await storedSummary()).toBe('Teh portal is sound.');
  const suggested = author.getByRole('group', { name: 'Suggestions in Executive summary' }).getByRole('listitem');
  await suggested.filter({ hasText: 'Teh' }).getByRole('button', { name: 'Accept' }).click();
  await expect.poll(storedSummary).toBe('The portal is sound.');
  // Earlier tests' findings may have pushed it to the report's second page.
  await reader.getByRole('link', { name: `${finding.reference} Weak signing key` }).click();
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
  await expect(reader.getByText('Accept or reject the suggestions')).toBeVisible();
  await reader.getByLabel('Deliver it without them').check();
  await approve.click();
  await expect(reader.getByRole('dialog').locator('ins', { hasText: 'Slipped in.' })).toBeVisible();
  await approve.click();
  await expect(reader.getByText('The report is delivered.')).toBeVisible();
  expect(await finding.stored()).toMatchObject({ writing: 'approved', hasUnpublishedChanges: false });
  expect(await storedSummary()).toBe('The portal is sound.');
});
