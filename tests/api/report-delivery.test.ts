import { parse } from 'csv-parse/sync';
import { eq } from 'drizzle-orm';
import { getDocumentProxy } from 'unpdf';
import { describe, expect, test } from 'vitest';
import { auditEntries } from '@server/platform/audit';
import { fileForm } from '../support/client';
import { docxText, pdfText } from '../support/documents';
import { openPortal } from '../support/portal';
import { pdfPages, reporting, sha256, xmlParts } from '../support/reports';

const portal = await openPortal();
const { as, make, runJobs, runRoutines, visitor, database, clock } = portal;
const { must, read, finished, preview, further, deliver } = reporting(portal);

describe('delivery', () => {
  test('an approved report is frozen with its hash, a correction is a new version, and downloads are audited', async () => {
    const { path, findings, signer } = await make.assessment({
      stage: 'delivered',
      findings: [{ title: 'First wording' }],
    });
    const first = await finished(signer.id, path, 'reports', 'format=pdf');
    expect(first).toMatchObject({ edition: 1, sha256: sha256(first.bytes) });
    await must('manager', `${path}/correct`, { reason: 'SECRET reason' });
    await must('engineer', `/findings/${findings[0].id}`, { title: 'Second wording' });
    await deliver(path);
    const second = await finished(signer.id, path, 'reports', 'format=pdf&superseded=false');
    expect(second).toMatchObject({ edition: 2, name: expect.stringMatching(/ v2\.pdf$/) });
    const text = await pdfText(second.bytes);
    expect(text).toMatch(new RegExp(`First issue.*Changed ${findings[0].reference}.*Second wording`));
    expect(text).not.toContain('SECRET');
    expect(sha256((await (await as(signer.id)).get(first.url)).bytes)).toBe(first.sha256);
    const entries = await database.db.select().from(auditEntries).where(eq(auditEntries.recordId, first.id));
    expect(entries.filter(({ action }) => action === 'report.downloaded').map(({ actorId }) => actorId)).toEqual([
      signer.id,
      signer.id,
    ]);
  });

  test('a report written elsewhere takes the same review, and is delivered byte for byte', async () => {
    const { path, signer } = await make.assessment({ findings: [{}] });
    const upload = async (content: string) =>
      (await as('engineer')).post(`${path}/reports/upload`, fileForm('mine.pdf', content));
    expect((await upload('plain text')).body.message).toMatch(/must be a PDF or a Word/);
    expect((await upload('%PDF-1.4 cut')).body.message).toMatch(/cut off/);
    const withdrawn = (await upload('%PDF-1.4 zero %%EOF')).body.report;
    expect((await (await as('engineer')).delete(`${path}/reports/${withdrawn.id}`)).status).toBe(200);

    const { report } = (await upload('%PDF-1.4 one %%EOF')).body;
    await must('engineer', `${path}/submit`);
    expect((await read('proofreader', `${path}/reports`)).reports).toMatchObject([
      { id: report.id, kind: 'submitted', uploaded: true },
    ]);
    expect((await (await as('proofreader')).get(`${report.url}?inline=1`)).headers['content-disposition']).toMatch(
      /^attachment/,
    );
    expect((await upload('%PDF-1.4 late %%EOF')).status).toBe(409);
    await must('proofreader', `${path}/reports/${report.id}/reject`, { reason: 'Wrong customer' });

    await upload('%PDF-1.4 replaced %%EOF');
    await upload('%PDF-1.4 two %%EOF');
    expect((await read(signer.id, `${path}/reports`)).count).toBe(0);
    await deliver(path);
    expect((await finished(signer.id, path, 'reports', '')).bytes.toString()).toBe('%PDF-1.4 two %%EOF');
    expect((await read(signer.id, `${path}/reports`)).reports).toMatchObject([
      { edition: 1, sha256: sha256('%PDF-1.4 two %%EOF') },
    ]);
  });
});

describe('other documents', () => {
  test('summary, retest report, tracker and export hold the approved wording', async () => {
    const { path, findings, signer } = await make.assessment({
      findings: [
        { title: '=1+1', evidence: 'It answered 200' },
        { title: 'Untouched', severity: 'low' },
      ],
    });
    const ask = async (variant: string, format: string) =>
      (await as(signer.id)).post(`${path}/documents`, { variant, format });
    expect((await ask('summary', 'pdf')).status).toBe(409);
    await must('engineer', path, { executiveSummary: 'For the board' });
    await deliver(path);
    expect((await ask('retest', 'pdf')).body.message).toMatch(/retested yet/);
    expect((await ask('tracker', 'pdf')).status).toBe(400);
    await must('engineer', `/findings/${findings[1].id}`, { title: 'Unpublished' });
    await must('engineer', `/findings/${findings[0].id}/record-retest`, {
      result: 'fixed',
      evidence: 'It answers 403',
    });

    const summary = await pdfText((await further(signer.id, path, 'summary', 'pdf')).bytes);
    expect(summary).toMatch(/For the board.*Untouched/);
    expect(summary).not.toContain('It answered');
    expect(docxText((await further(signer.id, path, 'retest', 'docx')).bytes)).toMatch(
      /retested 1 and found 1 fixed.*Untouched.*Open, not retested.*Before It answered 200 After It answers 403/,
    );
    expect(parse((await further(signer.id, path, 'tracker', 'csv')).bytes, { bom: true, columns: true })).toMatchObject(
      [
        { Finding: "'=1+1", Status: 'Fixed' },
        { Finding: 'Untouched', Status: 'Open' },
      ],
    );
    const sheet = Object.values(xmlParts((await further(signer.id, path, 'tracker', 'xlsx')).bytes)).join();
    expect(sheet).toContain('=1+1');
    expect(sheet).not.toContain('<f>');
    expect(JSON.parse((await further(signer.id, path, 'export', 'json')).bytes.toString())).toMatchObject({
      version: 1,
      findings: [{ title: '=1+1', status: 'fixed', reportedStatus: 'open' }, { title: 'Untouched' }],
    });
    expect((await read(signer.id, `${path}/reports`)).count).toBe(2);
  });

  test('a letter is one page without findings, and its link confirms it until it is revoked', async () => {
    const { path, signer, customer } = await make.assessment({ findings: [{ title: 'Hidden weakness' }] });
    await must('engineer', path, { name: 'Long name '.repeat(19) });
    await deliver(path);
    const letter = await further(signer.id, path, 'attestation', 'pdf');
    const { pages } = await pdfPages(letter.bytes);
    expect(pages).toHaveLength(1);
    expect(pages[0]!.text).toContain(letter.checkPath);
    expect(pages[0]!.text).not.toMatch(/Hidden weakness|High/);
    expect((await visitor().read(letter.checkPath)).attestation).toMatchObject({
      status: 'genuine',
      letter: { customer: customer.name, sha256: sha256(letter.bytes) },
    });
    await must(signer.id, `/documents/${letter.id}/revoke`);
    expect((await visitor().read(letter.checkPath)).attestation).toEqual({
      status: 'revoked',
      revokedAt: clock.now(),
      letter: null,
    });
  });
});

test('a preview can be framed by the portal, and is removed after a week', async () => {
  const { path } = await make.assessment();
  const { url } = await preview(path, 'pdf');
  expect((await (await as('engineer')).get(`${url}?inline=1`)).headers).toMatchObject({
    'content-disposition': expect.stringMatching(/^inline/),
    'content-security-policy': "frame-ancestors 'self'",
  });
  await must('engineer', `${path}/submit`);
  await runJobs();
  clock.advance(8 * 24 * 3_600_000);
  await runRoutines();
  expect((await read('manager', `${path}/reports`)).reports).toMatchObject([{ kind: 'submitted' }]);
});

test('a customer gets a copy that opens only with its password, and the report keeps its bytes', async () => {
  const { path, signer } = await make.assessment({ stage: 'delivered', findings: [{ title: 'Locked away' }] });
  const report = await finished(signer.id, path, 'reports', 'format=pdf');
  const { bytes } = await (await as(signer.id)).post(`/reports/${report.id}/protected`, { password: 'open sesame' });
  await expect(getDocumentProxy(new Uint8Array(bytes))).rejects.toThrow(/password/i);
  expect(bytes.toString('latin1')).not.toContain('Locked away');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { password: 'open sesame' });
  expect(JSON.stringify(await pdf.getOutline())).toContain('Locked away');
  expect(sha256((await (await as(signer.id)).get(report.url)).bytes)).toBe(report.sha256);
});
