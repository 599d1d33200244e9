import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { eq } from 'drizzle-orm';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { uploads } from '@server/schema/files';
import { fileForm } from '../support/client';
import { pdfText } from '../support/documents';
import { openPortal } from '../support/portal';
import { reporting } from '../support/reports';

const portal = await openPortal();
const { as, make, database, runtime } = portal;
const { must, read, preview } = reporting(portal);

const picture = (background: string, width = 90) => sharp({ create: { width, height: 60, channels: 4, background } });

async function filesOf(id: string) {
  const [{ storageKey }] = (await database.db.select().from(uploads).where(eq(uploads.id, id))) as any;
  const original = await runtime.files.localPath(storageKey);
  return { storageKey, original, copy: `${original}.print` };
}

async function uploaded(path: string, bytes: Buffer) {
  const { upload } = await must('engineer', `${path}/uploads`, fileForm('shot', bytes));
  return { ...upload, ...(await filesOf(upload.id)) };
}

async function shown(...images: Buffer[]) {
  const { path, id } = await make.assessment();
  const all = [];
  for (const bytes of images) all.push(await uploaded(path, bytes));
  const evidence = all.map(({ url }) => `![Shot](${url})`).join('\n\n');
  return { path, all, finding: await make.finding(id, { evidence }) };
}

async function picturesInWord(path: string) {
  const parts = Object.entries(unzipSync((await preview(path, 'docx')).bytes));
  return parts.flatMap(([name, bytes]) => (name.startsWith('word/media/') ? [Buffer.from(bytes)] : []));
}

test('an image is converted when it is uploaded, unless it prints as it is, and no report converts it again', async () => {
  const { path, all } = await shown(
    await picture('#36c').png().toBuffer(),
    await picture('#c63').jpeg().toBuffer(),
    await picture('#36c8').png().toBuffer(),
    await picture('#3c6', 2880).png().toBuffer(),
    await picture('#63c').webp().toBuffer(),
  );
  expect(all.map(({ copy }) => existsSync(copy))).toEqual([false, false, true, true, true]);
  expect(await sharp(all[2].original).metadata()).toMatchObject({ hasAlpha: true });
  expect(await sharp(all[3].original).metadata()).toMatchObject({ width: 2880 });
  expect(await sharp(all[3].copy).metadata()).toMatchObject({ width: 2000 });

  const printed = all.map(({ copy, original }) => (existsSync(copy) ? copy : original));
  const before = printed.map((file) => statSync(file).ino);
  expect(await picturesInWord(path)).toEqual(printed.map((file) => readFileSync(file)));
  expect(printed.map((file) => statSync(file).ino)).toEqual(before);
  expect(all.map(({ copy }) => existsSync(copy))).toEqual([false, false, true, true, true]);
});

test('an image that was stored without a copy gets one from its first report, with no metadata', async () => {
  const { path, all } = await shown(await picture('#36c8').png().toBuffer(), await picture('#c63').jpeg().toBuffer());
  rmSync(all[0].copy);
  writeFileSync(
    all[1].original,
    await picture('#c63')
      .withExif({ IFD0: { Artist: 'Tester' } })
      .jpeg()
      .toBuffer(),
  );
  const pictures = await picturesInWord(path);
  expect(pictures).toEqual(all.map(({ copy }) => readFileSync(copy)));
  expect(pictures[1]!.includes('Tester')).toBe(false);
});

test('a JPEG that is cut off in storage becomes a gap', async () => {
  const { path, all } = await shown(await picture('#c63').jpeg().toBuffer());
  writeFileSync(all[0].original, readFileSync(all[0].original).subarray(0, -20));
  expect((await preview(path, 'pdf')).warnings).toEqual([expect.stringContaining('missing or damaged')]);
});

test('a blackout removes the copy with the old pixels, even one that a report was still making', async () => {
  const { path, all } = await shown(await picture('#f0f8').png().toBuffer());
  const [{ id, storageKey, copy }] = all;
  const unmarked = readFileSync(copy);
  await must('engineer', `/uploads/${id}/edit`, { marks: [{ kind: 'blackout', x1: 0, y1: 0, x2: 90, y2: 60 }] });
  expect(existsSync(copy)).toBe(false);
  await runtime.files.withScratch(async (folder) => {
    writeFileSync(join(folder, 'late'), unmarked);
    await runtime.files.keepPrintCopy(storageKey, join(folder, 'late'));
  });
  expect(existsSync(copy)).toBe(false);
  const [printed] = await picturesInWord(path);
  expect(await sharp(printed).raw().toBuffer()).toEqual(Buffer.alloc(90 * 60 * 3));
});

const BLACKOUT = { marks: [{ kind: 'blackout', x1: 0, y1: 0, x2: 20, y2: 20 }] };

/** A PDF holds a JPEG byte for byte. */
function storedWith(bytes: Buffer, beside: string) {
  const folder = dirname(dirname(beside));
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(bytes));
}

test('a blackout reaches previews and submitted drafts, and the proofreader gets a new one', async () => {
  const { path, all } = await shown(await picture('#1a7').jpeg().toBuffer());
  const [{ id, original }] = all;
  const unmarked = readFileSync(original);
  await preview(path, 'pdf');
  await preview(path, 'docx');
  await must('engineer', `${path}/submit`);
  await must('proofreader', `${path}/review`, { approve: false, reason: 'Once more' });
  await must('engineer', `${path}/submit`);
  await portal.runJobs();
  expect(storedWith(unmarked, original).length).toBeGreaterThanOrEqual(4);

  await must('engineer', `/uploads/${id}/edit`, BLACKOUT);
  await portal.runJobs();
  expect(storedWith(unmarked, original)).toEqual([]);
  const { reports } = await read('proofreader', `${path}/reports`);
  const [awaited, ...others] = reports.filter(({ status }: any) => status === 'done');
  expect([awaited, others]).toMatchObject([{ kind: 'submitted', review: null }, []]);
  expect(reports.filter(({ error }: any) => error?.startsWith('Withdrawn'))).toHaveLength(3);
  const { bytes } = await (await as('proofreader')).get(awaited.url);
  expect(bytes.includes(readFileSync((await filesOf(id)).original))).toBe(true);
});

test('a preview that was being made during a blackout is made again', async () => {
  const { path, all } = await shown(await picture('#71a').jpeg().toBuffer());
  const [{ id, original }] = all;
  const unmarked = readFileSync(original);
  await portal.runJobs();
  const { keep } = runtime.files;
  const keeping = vi.spyOn(runtime.files, 'keep').mockImplementationOnce(async (rendered) => {
    await must('engineer', `/uploads/${id}/edit`, BLACKOUT);
    return keep(rendered);
  });
  onTestFinished(() => keeping.mockRestore());
  const { bytes } = await preview(path, 'pdf');
  expect(bytes.includes(readFileSync((await filesOf(id)).original))).toBe(true);
  expect(storedWith(unmarked, original)).toEqual([]);
});

test('deleting an image deletes its copy', async () => {
  const { path } = await make.assessment();
  const { id, copy } = await uploaded(path, await picture('#36c8').png().toBuffer());
  expect(existsSync(copy)).toBe(true);
  await (await as('engineer')).delete(`${path}/uploads/${id}`);
  expect(existsSync(copy)).toBe(false);
});

test('a PDF made again shows the changed image and text, and its table finds every object', async () => {
  const { path, all, finding } = await shown(
    await picture('#c63').jpeg().toBuffer(),
    await picture('#36c').png().toBuffer(),
  );
  const before = readFileSync(all[0].original);
  expect((await preview(path, 'pdf')).bytes.includes(before)).toBe(true);
  await must('engineer', `/uploads/${all[0].id}/edit`, { marks: [{ kind: 'blackout', x1: 0, y1: 0, x2: 20, y2: 20 }] });
  await must('engineer', `/findings/${finding.id}`, { version: finding.version, impact: 'Since the last preview.' });

  const { bytes } = await preview(path, 'pdf');
  expect(await pdfText(bytes)).toContain('Since the last preview.');
  expect([before, readFileSync((await filesOf(all[0].id)).original)].map((file) => bytes.includes(file))).toEqual([
    false,
    true,
  ]);
  const file: string = bytes.toString('latin1');
  expect(file).not.toContain('pixels of');
  const table = file.slice(Number(/startxref\s+(\d+)\s+%%EOF\s*$/.exec(file)![1]));
  expect(table).toMatch(/^xref\n0 /);
  const entries = [...table.matchAll(/^(\d{10}) \d{5} ([nf])/gm)];
  expect(entries.length).toBeGreaterThan(50);
  for (const [number, [, start, use]] of entries.entries())
    if (use === 'n') expect(file.startsWith(`${number} 0 obj`, Number(start))).toBe(true);
});
