import { parseMarkdown } from '@contract/markdown';
import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { fileForm } from '../support/client';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';

const { as, id, make } = await openPortal();
const manager = await as('manager');

const send = async (path: string, content: string | Uint8Array, fields = {}) =>
  (await (await as('admin')).must(path, fileForm('list', content, { commit: 'true', ...fields }))).import;

async function pastFindings(content: string | Uint8Array, fields = {}) {
  const { projectId } = await make.assessment({ stage: 'unscheduled' });
  const report = await send(`/projects/${projectId}/findings/import`, content, fields);
  const { findings } = await manager.read(`/findings?projectId=${projectId}&sort=title&direction=asc`);
  const whole = await Promise.all(
    findings.map(async (each: any) => (await manager.read(`/findings/${each.id}`)).finding),
  );
  return { report, findings: whole };
}

async function inventory(content: string, fields = {}) {
  const customer = await make.customer();
  await send(`/customers/${customer.id}/assets/import`, content, fields);
  return (await manager.read(`/assets?customerId=${customer.id}&sort=address&direction=asc`)).assets;
}

test('ordinary values cost no row of past findings', async () => {
  const { findings } = await pastFindings(
    [
      'Title;Severity;Date;Fixed on;CVSS vector;CweId;Mitigation;Host',
      'A;7,5;20240611;N/A;-;CWE-79: Cross-site scripting;Encode;192.0.2.4:8443',
      'B;9;Tuesday, June 11, 2024;-;N/A;79;;',
      'C;;11 Juni 2024;;CVSS:3.0/AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:N/A:N;;;',
    ].join('\n'),
  );
  expect(findings).toMatchObject([
    { severity: 'high', status: 'open', cwe: 79, remediation: 'Encode', locations: [{ asset: { name: '192.0.2.4' } }] },
    { severity: 'critical', cwe: 79 },
    { severity: 'medium', cvssScore: 5.3 },
  ]);
  expect(findings.map(({ publishedAt }) => publishedAt.slice(0, 10))).toEqual(Array(3).fill('2024-06-11'));
});

test('a cell is plain text', async () => {
  const { findings } = await pastFindings(
    'Title,Severity,Date,Description\nA,Low,2024-06-11,"\\\\srv\\c$ __init__ *.a.example/*\n# id"',
  );
  const [paragraph, ...rest] = parseMarkdown(findings[0].description).children as any[];
  const textOf = (node: any): string =>
    node.type === 'break' ? '\n' : (node.value ?? node.children.map(textOf).join(''));
  expect([textOf(paragraph), rest]).toEqual(['\\\\srv\\c$ __init__ *.a.example/*\n# id', []]);
});

test('an unclear severity is a question, whose answer stands for every row', async () => {
  const rows = 'Title,Severity,Date\nA,P2,2024-06-11\nB,P2,2024-06-11\n';
  const asked = await pastFindings(rows, { commit: 'false' });
  expect(asked.report.questions).toMatchObject([{ field: 'severity', value: 'P2' }]);
  const { findings } = await pastFindings(rows, { answers: JSON.stringify({ severity: { P2: 'high' } }) });
  expect(findings).toMatchObject([{ severity: 'high' }, { severity: 'high' }]);
});

test('a workbook’s cell is read as it shows', async () => {
  const name = unique('Zeros');
  const sheet = [
    ['Name', 'Reference'],
    [name, { value: 73, type: Number, format: '00000' }],
  ];
  await send(`/vendors/${id('northgate')}/customers/import`, await writeXlsxFile(sheet).toBuffer());
  expect((await manager.read(`/customers?q=${name}`)).customers).toMatchObject([{ externalReference: '00073' }]);
});

test('a list without a header keeps its first row', async () => {
  expect(await inventory('192.0.2.1\n192.0.2.2\n', { mapping: '{"address":0}' })).toHaveLength(2);
});

test('an inventory as a customer types it', async () => {
  const rows =
    'IP,Type,Criticality\n192.0.2.1,Firewall,Med\n"192.0.2.2, 192.0.2.3",Server,\n198.51.100.0/255.255.255.128,,\nhttps://a.example,Web application,\n';
  expect(await inventory(rows)).toMatchObject([
    { address: '192.0.2.1', type: 'host', criticality: 'medium', tags: [expect.stringMatching(/^firewall$/i)] },
    { address: '192.0.2.2' },
    { address: '192.0.2.3' },
    { address: '198.51.100.0/25', type: 'network' },
    { type: 'web-app' },
  ]);
});

test('a scope pasted from a mail', async () => {
  const customer = await make.customer();
  await manager.must(`/customers/${customer.id}/assets/paste`, {
    targets: '- a.example (test)\n- 192.0.2.1 - 192.0.2.9\n',
  });
  expect((await manager.read(`/assets?customerId=${customer.id}`)).count).toBe(2);
});
