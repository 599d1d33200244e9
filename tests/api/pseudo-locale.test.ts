import { rmSync, writeFileSync } from 'node:fs';
import { sql } from 'drizzle-orm';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, expect, test, vi } from 'vitest';
import { extractText } from 'unpdf';
import { Language } from '@contract/schemas/common';
import { libraryTexts } from '../../scripts/library-texts';
import { allMessages } from '../../scripts/messages';
import { systemContext } from '../../server/platform/context';
import type { Module } from '../../server/platform/module';
import { openPortal } from '../support/portal';
import { pseudoMessage, pseudoText, untranslatedBeside } from '../support/pseudo';
import { reporting } from '../support/reports';

// The pseudo-locale goes by the name of Greek, whose dates have no plain letters either.
const catalogs = {
  'locales/el.json': allMessages().map((message) => [message, pseudoMessage(message)]),
  'locales/library/el.json': libraryTexts().map((text) => [text, pseudoText(text)]),
};
for (const [path, pairs] of Object.entries(catalogs)) writeFileSync(path, JSON.stringify(Object.fromEntries(pairs)));
afterAll(() => Object.keys(catalogs).forEach((path) => rmSync(path)));

// Replies are checked against the languages on offer.
vi.spyOn(Language._zod, 'run').mockImplementation((payload) => payload);
afterAll(() => vi.restoreAllMocks());

const portal = await openPortal();
const { as, day, make, runtime, database, runJobs } = portal;
const { must, read, finished, further } = reporting(portal);
const rowsOf = async (query: string): Promise<any[]> => ((await database.db.execute(sql.raw(query))) as any).rows;

/** Whatever people have typed, which leaves out what a new firm comes with. */
async function untranslatedIn(text: string, isCut = false) {
  const shipped = [
    'report_types',
    'finding_fields',
    'services',
    'questions',
    'plans',
    'clauses',
    'changes',
    'report_documents',
    'checklists',
    'checklist_steps',
  ];
  const tables = await rowsOf("select tablename from pg_tables where schemaname = 'public'");
  // A table's cells follow one another in a PDF's text.
  const data = ['Sallyport', 'Elena Varga Priya Nair'];
  for (const { tablename } of tables)
    if (!shipped.includes(tablename)) data.push(...(await rowsOf(`select * from "${tablename}"`)));
  return untranslatedBeside(data)(text, isCut);
}

/** Brings about the states that the demo's firm is not in, and that some mail needs. */
async function arrangeRareMails() {
  const { customerId, signer, findings } = await make.assessment({
    stage: 'delivered',
    findings: [{ severity: 'critical' }],
  });
  await must(signer.id, `/findings/${findings[0].id}/extensions`, { dueOn: day(300), reason: 'Frozen' });
  const quote = await make.quote({ customerId, status: 'sent' });
  await must('sales', `/quotes/${quote.id}/link`, { email: 'signer@example.com' });
  await must('sales', `/customers/${customerId}/requests/invite`, { email: 'asked@example.com' });
  const { request } = await must(signer.id, `/customers/${customerId}/requests`, {
    lines: (await make.quoteBody()).lines,
  });
  await must('sales', `/requests/${request.id}/decline`, { reason: 'Busy' });
  await rowsOf(`insert into integrations (created_at, kind, name, settings, secret, project_ids, severities, events, is_complete, enabled)
    values (now(), 'webhook', 'Ours', '{}', '', '{}', '{}', '{}', true, false)`);
  await rowsOf("update people set pending_email = 'next@example.com'");
  await rowsOf(
    "insert into sso_providers (created_at, handle, issuer, client_id, secret, is_required, enforces_second_factor) values (now(), 'acme1', '', '', '', false, false)",
  );
}

test('no mail holds a text that is not translated', async () => {
  await arrangeRareMails();
  await rowsOf("update people set language = 'el'");
  await rowsOf("update customers set language = 'el'");
  const modules = import.meta.glob<Module>('../../server/{modules,flows}/*/index.ts', {
    eager: true,
    import: 'default',
  });
  const jobs = Object.values(modules)
    .flatMap((module) => module.jobs ?? [])
    .filter(({ name }) => name.startsWith('mail-'));
  const context = await systemContext(runtime);
  const sent = vi.spyOn(runtime.mailer, 'send');
  const silent: string[] = [];
  const events = await rowsOf(`select distinct action, record_id as id from audit_entries where record_id is not null
    union select 'integration.any', id from integrations union select 'person.any', id from people where password_hash is not null`);
  // The farewell erases its person.
  for (const job of jobs.sort((a, b) => Number(a.name === 'mail-farewell') - Number(b.name === 'mail-farewell'))) {
    const before = sent.mock.calls.length;
    for (const action of job.on) {
      const [noun] = action.split('.');
      for (const recordId of new Set(
        events.filter((event) => event.action.startsWith(`${noun}.`)).map((event) => event.id),
      ))
        await job.run(context, { action, id: recordId, actorId: null, fields: [] }).catch(() => undefined);
    }
    if (sent.mock.calls.length === before) silent.push(job.name);
  }
  const texts = sent.mock.calls.map(([{ subject, paragraphs, action }]) =>
    [subject, ...paragraphs, action?.label].join('\n'),
  );
  expect.soft(await untranslatedIn(texts.join('\n'))).toEqual([]);
  expect(silent).toEqual([]);
});

test('no document holds a text that is not translated', async () => {
  await rowsOf('update people set language = null');
  const customer = await make.customer();
  await rowsOf(`update customers set language = 'el' where id = '${customer.id}'`);
  const { path, signer, findings } = await make.assessment({
    ...{ customerId: customer.id, stage: 'delivered' },
    findings: [{ cvssVector: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N', description: 'Typed.' }],
  });
  await must(signer.id, `/findings/${findings[0].id}/request-retest`, {});
  await must('engineer', `/findings/${findings[0].id}/record-retest`, { result: 'fixed', evidence: 'Typed.' });
  const quote = await make.quote({ customerId: customer.id, status: 'sent' });
  await runJobs();
  await must(signer.id, `/quotes/${quote.id}/accept`, { name: 'Signer' });

  const download = async (url: string) => (await (await as(signer.id)).get(url)).bytes;
  const pdfs = [
    (await finished(signer.id, path, 'reports', 'format=pdf')).bytes,
    await download(`/quotes/${quote.id}/pdf`),
    await download((await read(signer.id, path)).assessment.signatures[0].url),
  ];
  for (const variant of ['summary', 'retest', 'attestation'])
    pdfs.push((await further('manager', path, variant, 'pdf')).bytes);
  pdfs.push(Object.values(unzipSync(await download(`${path}/evidence`)))[0]!);
  const texts = [
    ...(await Promise.all(pdfs.map(async (pdf) => (await extractText(new Uint8Array(pdf))).text))).flat(),
    (await further(signer.id, path, 'tracker', 'csv')).bytes.toString(),
    ...Object.entries(unzipSync((await finished(signer.id, path, 'reports', 'format=docx')).bytes))
      .filter(([name]) => /^word.(document|header|footer)\d*\.xml$/.test(name))
      .map(([, xml]) => [...strFromU8(xml).matchAll(/<w:t(?: [^>]*)?>([^<]*)/g)].map(([, text]) => text).join('\n')),
  ];
  expect(texts.length).toBeGreaterThan(15);
  expect(await untranslatedIn(texts.join('\n'), true)).toEqual([]);
});
