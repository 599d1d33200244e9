import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { extractImages, getDocumentProxy } from 'unpdf';
import { beforeAll, expect, test } from 'vitest';
import { fileForm } from '../support/client';
import { openPortal } from '../support/portal';
import { nessusFile } from '../support/scans';

const { as, id, make, runJobs, mailsTo } = await openPortal();
const [engineer, manager, proofreader] = [await as('engineer'), await as('manager'), await as('proofreader')];

// pdf.js needs this for fonts, and without it stops reading a page before its pictures. Node 20 lacks it.
beforeAll(() => {
  const buffers: any = ArrayBuffer.prototype;
  if (buffers.transferToFixedLength) return undefined;
  buffers.transferToFixedLength = function (this: ArrayBuffer, length: number) {
    const copy = new Uint8Array(length);
    copy.set(new Uint8Array(this).subarray(0, length));
    return copy.buffer;
  };
  // The next file runs in the same worker.
  return () => delete buffers.transferToFixedLength;
});

function magentaIn(pixels: ArrayLike<number>, channels: number) {
  let count = 0;
  for (let at = 0; at < pixels.length; at += channels)
    if (pixels[at]! > 150 && pixels[at + 1]! < 90 && pixels[at + 2]! > 150) count += 1;
  return count;
}
const magentaInImage = async (bytes: Uint8Array) =>
  magentaIn(await sharp(bytes).toColourspace('srgb').removeAlpha().raw().toBuffer(), 3);

/** For each picture in a report, how many of its pixels are magenta. */
async function magentaInReport(format: string, bytes: Uint8Array) {
  if (format === 'docx') {
    const media = Object.entries(unzipSync(bytes)).filter(([name]) => /^word\/media\/.*(png|jpe?g)$/.test(name));
    return Promise.all(media.map(([, file]) => magentaInImage(file)));
  }
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  const counts = [];
  for (let page = 1; page <= pdf.numPages; page += 1)
    for (const { data, channels } of await extractImages(pdf, page)) counts.push(magentaIn(data, channels));
  return counts;
}

test('pixels that were blacked out or cropped away are in no file that the customer can get', async () => {
  const report = await make.assessment();
  const secret = (left: number) => ({
    input: { create: { width: 20, height: 20, channels: 3 as const, background: '#f0f' } },
    left,
    top: 10,
  });
  const picture = sharp({ create: { width: 200, height: 100, channels: 3, background: '#fff' } });
  const file = await picture
    .composite([secret(10), secret(170), secret(80)])
    .png()
    .toBuffer();
  const { upload } = await engineer.must(`${report.path}/uploads`, fileForm('shot.png', file));
  await make.finding(report.id, { evidence: `![Shot](${upload.url})` });
  const edit = `/uploads/${upload.id}/edit`;
  const blackout = (x1: number) => ({ kind: 'blackout', x1, y1: 10, x2: x1 + 20, y2: 30 });
  expect((await engineer.post(edit, { marks: [blackout(190)] })).body.message).toContain('200 by 100');
  await engineer.must(edit, {
    crop: { x1: 0, y1: 0, x2: 150, y2: 100 },
    marks: [blackout(10), { kind: 'arrow', x1: 20, y1: 90, x2: 60, y2: 60 }],
  });

  const customer = await as(report.signer.id);
  async function deliver() {
    await engineer.must(`${report.path}/submit`);
    await proofreader.must(`${report.path}/review`, { approve: true });
    await runJobs();
  }
  async function whatTheCustomerGets() {
    const found: Record<string, number> = { image: await magentaInImage((await customer.get(upload.url)).bytes) };
    for (const { url, format } of (await customer.read(`${report.path}/reports`)).reports) {
      const { status, bytes } = await customer.get(url);
      if (status !== 200 || !['pdf', 'docx'].includes(format)) continue;
      const counts = await magentaInReport(format, bytes);
      expect(counts).not.toEqual([]);
      found[format] = Math.max(found[format] ?? 0, ...counts);
    }
    return found;
  }

  // The one square that was left shows that the search would find the others.
  await deliver();
  expect(await whatTheCustomerGets()).toEqual({ image: 400, pdf: 400, docx: 400 });

  const late = { marks: [blackout(80)] };
  expect((await engineer.post(edit, { ...late, withdrawReports: true })).status).toBe(403);
  expect((await manager.post(edit, late)).body.code).toBe('in-delivered-report');
  await manager.must(edit, { ...late, withdrawReports: true });
  expect(await whatTheCustomerGets()).toEqual({ image: 0 });
  await manager.must(`${report.path}/correct`, {});
  await deliver();
  expect(await whatTheCustomerGets()).toEqual({ image: 0, pdf: 0, docx: 0 });
}, 180_000);

test('a run of autosaves is one revision, but a dropped sentence can be got back', async () => {
  const [finding] = (await make.assessment({ findings: [{}] })).findings;
  const sentence = 'A sentence that took a good while to get right.';
  for (const impact of ['A sen', sentence, 'Gone'])
    await engineer.must(`/findings/${finding.id}`, { impact, autosave: true });
  const { revisions } = await engineer.read(`/findings/${finding.id}/revisions`);
  expect(revisions.map(({ impact }: any) => impact)).toEqual(['Gone', sentence, '']);
});

test("a stale approval shows others' changes, and not the reader's own", async () => {
  const { path, version, findings } = await make.assessment({ stage: 'draft', findings: [{ impact: 'Old' }] });
  await proofreader.must(path, { executiveSummary: 'Mine' });
  await engineer.must(`/findings/${findings[0].id}`, { impact: 'New' });
  const { status, body } = await proofreader.post(`${path}/review`, { approve: true, version });
  expect(status).toBe(409);
  expect(body.changes).toMatchObject([{ findingId: findings[0].id, field: 'impact', before: 'Old', after: 'New' }]);
});

test('the outline is reordered within a severity, and a finding can be left out', async () => {
  const { path, findings } = await make.assessment({ findings: [{ severity: 'low' }, {}, {}] });
  const [low, first, second] = findings.map(({ id }: any) => id);
  const { outline } = await engineer.must(`${path}/outline`, { items: [second, first], exclude: [low] });
  expect(outline.map(({ id, included }: any) => [id, included])).toEqual([
    [second, true],
    [first, true],
    [low, false],
  ]);
});

test('a comment is pinned by quoting, and words that are not there are refused', async () => {
  const { path, findings } = await make.assessment({ findings: [{ impact: 'It is **very** bad.' }] });
  const comment = { findingId: findings[0].id, field: 'impact', text: 'Why?' };
  expect((await engineer.must(`${path}/pins`, { ...comment, quote: 'very bad' })).pin.passage).toMatchObject({
    start: 6,
    end: 14,
  });
  expect((await engineer.post(`${path}/pins`, { ...comment, quote: 'fine' })).body.fields.quote).toContain(
    'not in the text',
  );
});

test("a past finding is reused without its customer's name, host or evidence", async () => {
  const { id: customerId } = await make.customer({ name: 'Marrow Dairies' });
  const values = { description: 'Marrow Dairies runs app.example.com.', evidence: 'Private' };
  const [past] = (await make.assessment({ customerId, findings: [values] })).findings;
  const { flagged } = await engineer.read(`/findings/${past.id}/template`);
  expect(flagged.map(({ term }: any) => term)).toEqual(['app.example.com', 'Marrow Dairies']);
  const { path, customer } = await make.assessment();
  const { finding } = await engineer.must(`${path}/findings/insert`, { findingId: past.id });
  expect(finding).toMatchObject({ description: `${customer.name} runs {{asset}}.`, evidence: '' });
});

test('an export imports again, and one bad template stops the whole import', async () => {
  const { templates } = await engineer.read('/findingtemplates/export');
  const fresh = { title: 'Fresh', severity: 'low' };
  const refused = await engineer.post('/findingtemplates/import', {
    templates: [fresh, { title: 'Bad', cvssVector: 'CVSS:3.1/AV:Q' }],
  });
  expect(refused.body.message).toMatch(/Template 2, “Bad”.*metric AV/);
  expect(await engineer.must('/findingtemplates/import', { templates: [...templates, fresh] })).toMatchObject({
    added: 1,
    skipped: 124,
  });
});

test('a promoted observation is worded from the template for its rule', async () => {
  const { id, projectId } = await make.assessment();
  const item =
    '<ReportItem port="445" protocol="tcp" severity="2" pluginID="57608" pluginName="SMB"><plugin_output>Seen</plugin_output></ReportItem>';
  const scan = await make.scan(
    projectId,
    `<NessusClientData_v2><Report><ReportHost name="app.example.com">${item}</ReportHost></Report></NessusClientData_v2>`,
  );
  const { observations } = await engineer.read(`/scans/${scan.id}/observations`);
  const { findings } = await engineer.must(`/scans/${scan.id}/promote`, {
    assessmentId: id,
    observationIds: [observations[0].id],
  });
  expect(findings).toMatchObject([
    {
      title: 'SMB signing is not required',
      description: expect.stringContaining('on app.example.com'),
      evidence: expect.stringContaining('Seen'),
    },
  ]);
});

test('a draft is deleted: its scan results return to triage, and a reviewer is shown the loss', async () => {
  const { id, path, projectId } = await make.assessment({ findings: [{}] });
  const scan = await make.scan(projectId, nessusFile({ 'app.example.com': [7] }));
  const observations = async () => (await engineer.read(`/scans/${scan.id}/observations`)).observations;
  const observationIds = (await observations()).map((each: any) => each.id);
  const [draft] = (await engineer.must(`/scans/${scan.id}/promote`, { assessmentId: id, observationIds })).findings;
  const { version } = (await engineer.must(`${path}/submit`)).assessment;

  expect((await engineer.delete(`/findings/${draft.id}`)).status).toBe(200);
  expect(await observations()).toMatchObject([{ status: 'new', findingId: null }]);
  const stale = await proofreader.post(`${path}/review`, { approve: true, version });
  expect(stale.body.changes).toMatchObject([{ field: 'deleted', before: `${draft.reference} ${draft.title}` }]);
  await proofreader.must(`${path}/review`, { approve: true });
  await runJobs();
  expect(new Set((await engineer.read(`${path}/reports`)).reports.map(({ status }: any) => status))).toEqual(
    new Set(['done']),
  );
  const { findings } = await engineer.read(`/findings?projectId=${projectId}`);
  expect(findings).toHaveLength(1);
  expect((await engineer.delete(`/findings/${findings[0].id}`)).body.message).toContain('is published');
});

test('each hand-over is mailed to whoever must act next, without a word of the report', async () => {
  const { path, signer, customer } = await make.assessment({ findings: [{}] });
  const addresses = {
    engineer: (await manager.read(`/users/${id('engineer')}`)).user.email,
    proofreader: (await manager.read(`/users/${id('proofreader')}`)).user.email,
    customer: signer.email,
  };
  const seen = new Set<string>();
  async function news() {
    await runJobs();
    const lines = [];
    for (const [who, address] of Object.entries(addresses))
      for (const { messageId, subject = '', text } of await mailsTo(address)) {
        if (seen.has(messageId!) || (who !== 'customer' && !subject.includes(customer.name))) continue;
        seen.add(messageId!);
        expect(subject + text).not.toContain('Hush');
        lines.push(`${who}: ${subject.split(':')[0]}`);
      }
    return lines;
  }

  expect(await news()).toContain('engineer: The test is authorized');
  const { statusUpdate } = await engineer.must(`${path}/statusupdates`, { title: 'Hush' });
  expect(await news()).toEqual([]);
  await engineer.must(`/statusupdates/${statusUpdate.id}/end`);
  expect(await news()).toEqual(['customer: An update from your testers']);
  await engineer.must(`${path}/submit`);
  expect(await news()).toEqual(['proofreader: A report is ready to proofread']);
  await proofreader.must(`${path}/review`, { approve: false, reason: 'Hush' });
  expect(await news()).toEqual(['engineer: A report was sent back']);
  await engineer.must(`${path}/submit`);
  await proofreader.must(`${path}/review`, { approve: true });
  expect(await news()).toEqual(['engineer: The report is delivered', 'customer: The report is delivered']);
});
