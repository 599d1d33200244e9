import { createHash } from 'node:crypto';
import { unzipSync } from 'fflate';
import { extractText } from 'unpdf';
import { expect, test } from 'vitest';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const findings = [{ title: 'SQL injection', cwe: 89, internalNotes: 'Team only' }, { title: 'Weak cipher' }];
const assessment = await portal.make.assessment({ stage: 'delivered', findings });
const [engineer, customer] = [await portal.as('engineer'), await portal.as(assessment.signer.id)];
const { id, reference } = assessment.findings[0];
const path = `/findings/${id}/controls`;

test('controls are suggested from the CWE, and reach the customer and its filter only once confirmed', async () => {
  expect((await engineer.read(path)).suggested).toEqual([
    'owasp:A05',
    'asvs:V1.2',
    'pci:6.2.4',
    'iso:A.8.28',
    'soc2:CC6.6',
  ]);
  expect(await customer.read(path)).toMatchObject({ controls: [], suggested: [] });
  expect((await engineer.post(path, { controls: ['pci:six'] })).body.message).toMatch(/pci:6.2.4/);
  await engineer.must(path, { controls: ['pci:6.2.4', 'owasp:A05', 'pci:6.2.4'] });
  expect((await customer.read('/findings/controls')).controls).toEqual(['owasp:A05', 'pci:6.2.4']);
  expect((await customer.read('/findings?control=pci:6.2.4')).findings).toMatchObject([{ id }]);
  expect((await (await portal.as('other-customer-admin')).read('/findings/controls')).controls).not.toContain(
    'owasp:A05',
  );
});

test('the evidence pack holds authorization, report, letter and a cover that names them and claims no compliance', async () => {
  await engineer.must(`/findings/${id}/record-retest`, { result: 'fixed' });
  await engineer.must(`/findings/${id}`, { title: 'Unpublished title' });
  await customer.must(`${assessment.path}/documents`, { variant: 'attestation', format: 'pdf' });
  expect((await customer.get(`${assessment.path}/evidence`)).body.message).toMatch(/not ready yet/);
  await portal.runJobs();
  const files = unzipSync((await customer.get(`${assessment.path}/evidence`)).bytes);
  expect(Object.keys(files)).toEqual([
    'Evidence pack.pdf',
    'Authorization 1.pdf',
    'Report.pdf',
    'Letter of attestation.pdf',
  ]);
  const cover = (await extractText(files['Evidence pack.pdf']!, { mergePages: true })).text.replace(/\s+/g, ' ');
  const said = [
    'does not say that the customer complies',
    assessment.assets[0].address,
    `PCI DSS 4 6.2.4 ${reference}`,
    'SQL injection High Fixed',
    'There is no retest report',
  ];
  for (const text of said) expect(cover).toContain(text);
  expect(cover.replace(/[^\da-f]/g, '')).toContain(createHash('sha256').update(files['Report.pdf']!).digest('hex'));
  expect(cover).not.toMatch(/Unpublished|Team only/);
}, 180_000);
