import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SCAN_FORMAT_LABELS } from '@contract/lifecycles/scans';
import { openPortal } from '../support/portal';
import { hasSamples, NO_SAMPLES, samplePath } from '../support/samples';

const { as, make } = await openPortal();
const assessment = await make.assessment();
const engineer = await as('engineer');
const scanOf = (content: string | Uint8Array) => make.scan(assessment.projectId, content);

const item = (plugin: number, port: number) =>
  `<ReportItem pluginID="${plugin}" pluginName="Rule *${plugin}*" severity="3" port="${port}" protocol="tcp"><description>Use _x_ &lt;b&gt;</description></ReportItem>`;
const NESSUS = `<NessusClientData_v2><Report><ReportHost name="192.0.2.1">${item(1, 80)}${item(2, 22)}</ReportHost><ReportHost name="192.0.2.2">${item(1, 443)}</ReportHost></Report></NessusClientData_v2>`;

test('the public sample files give their listed counts', async ({ skip }) => {
  skip(!hasSamples, NO_SAMPLES);
  const manifest = JSON.parse(readFileSync(samplePath('scans/manifest.json'), 'utf8')).filter(
    ({ format }: any) => format in SCAN_FORMAT_LABELS,
  );
  expect(manifest.length).toBeGreaterThan(10);
  for (const { file, format, expected } of manifest) {
    const scan = await scanOf(readFileSync(samplePath('scans', file)));
    expect(scan, file).toMatchObject(
      expected.fails ? { status: 'failed' } : { status: 'done', format, summary: expected },
    );
  }
});

test.each([
  ['an empty file', '', 'empty'],
  ['a letter', 'Dear customer,', 'Sallyport reads'],
  ['other XML', '<html></html>', '<html>'],
  ['a cut-off file', NESSUS.slice(0, -40), 'cut off'],
  ['an entity', '<!DOCTYPE a [<!ENTITY e SYSTEM "file:///nowhere">]><nmaprun>&e;</nmaprun>', 'entity'],
  ['deep nesting', `<nmaprun>${'<a>'.repeat(300)}`, '200 deep'],
])('%s fails its scan with the reason, and shows no observations', async (_name, content, reason) => {
  const scan = await scanOf(content);
  expect(scan).toMatchObject({ status: 'failed', error: expect.stringContaining(reason) });
  expect((await engineer.read(`/scans/${scan.id}/observations`)).count).toBe(0);
});

test.each([
  ['a byte order mark', Buffer.from(`\ufeff${NESSUS}`)],
  ['UTF-16', Buffer.from(`\ufeff${NESSUS}`, 'utf16le')],
  ['control characters', Buffer.from(NESSUS.replace('Use', 'Use\0\x1b'))],
])('a file with %s imports', async (_name, content) => {
  expect((await scanOf(content)).summary).toMatchObject({ observations: 3, hosts: 2 });
});

test('promoting makes one finding of each rule, with its locations, and a repeat adds nothing', async () => {
  const own = await make.assessment();
  const scan = await make.scan(own.projectId, NESSUS);
  const { observations } = await engineer.read(`/scans/${scan.id}/observations`);
  const promote = () =>
    engineer.must(`/scans/${scan.id}/promote`, {
      assessmentId: own.id,
      observationIds: observations.map(({ id }: any) => id),
    });
  await promote();
  const { findings } = await promote();
  const placesOf = ({ locations }: any) => locations.map(({ asset, place }: any) => `${asset.name} ${place}`).sort();
  expect(findings.map(placesOf).sort()).toEqual([['192.0.2.1 22/tcp'], ['192.0.2.1 80/tcp', '192.0.2.2 443/tcp']]);
  expect(findings[0]).toMatchObject({ severity: 'high', description: 'Use \\_x\\_ \\<b>' });
  expect(
    (
      await engineer.post(`/scans/${scan.id}/promote`, {
        assessmentId: assessment.id,
        observationIds: [observations[0].id],
      })
    ).status,
  ).toBe(404);
});
