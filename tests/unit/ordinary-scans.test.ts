import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { parse } from '../support/parse-scan';
import { nessusFile, nmapFile } from '../support/scans';

const MAPPING = { title: 0, severity: 1, host: 2, place: 3 };
const CLEAN = 'Title,Severity,Host,Port\nThé’s banner,High,192.0.2.8,8080\nOld library,Low,192.0.2.9,22\n';

async function results(content: string | Uint8Array, mapping?: object, severities?: object) {
  const { error, found } = await parse(content, mapping, severities);
  return error ?? found.map(({ severity, title, host, place }: any) => [severity, title, host, place].join('|'));
}
const evidenceOf = async (content: string) =>
  (await parse(content)).found.map(({ details }: any) => details.evidence).join('\n');

test.each<[string, string | Uint8Array]>([
  ['Windows-1252', Buffer.from(CLEAN.replace('’', '\x92'), 'latin1')],
  ['a title of two cells', `Client:,Sample\n\n${CLEAN}`],
  ['a title in brackets', `[Internal] results\n${CLEAN}`],
  ['a space before each quote', CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(',', ', ')],
  [
    'a workbook',
    await writeXlsxFile(
      CLEAN.trim()
        .split('\n')
        .map((line) => line.split(',')),
    ).toBuffer(),
  ],
  ['gzip', gzipSync(CLEAN)],
])('a table reads the same with %s', async (_name, content) => {
  expect((await parse(content)).columns.map(({ header }: any) => header)).toEqual([
    'Title',
    'Severity',
    'Host',
    'Port',
  ]);
  expect(await results(content, MAPPING)).toEqual([
    'high|Thé’s banner|192.0.2.8|8080/tcp',
    'low|Old library|192.0.2.9|22/tcp',
  ]);
});

test('ports and several hosts in a cell stay apart', async () => {
  const rows = 'Title,Severity,Host\nA,Low,192.0.2.8:443\nA,Low,192.0.2.8:8443\nB,Low,"192.0.2.8, 192.0.2.9"\n';
  expect(await results(rows, { title: 0, severity: 1, host: 2 })).toEqual([
    ...['low|A|192.0.2.8|443/tcp', 'low|A|192.0.2.8|8443/tcp', 'low|B|192.0.2.8|', 'low|B|192.0.2.9|'],
  ]);
});

test('each unclear severity is asked about once', async () => {
  const rows =
    'Title,Severity,Host,Port\nA,P1,h.example,1\nB,P1,h.example,2\nC,5,h.example,3\nD,4 - High,h.example,4\n';
  expect((await parse(rows, MAPPING)).unclearSeverities).toEqual(['P1', '5']);
  const answered = await results(rows, MAPPING, { P1: 'critical', 5: 'low' });
  expect(answered.map((each: string) => each.split('|')[0])).toEqual(['critical', 'critical', 'low', 'high']);
});

test('results of one rule and place keep all of their outputs', async () => {
  const evidence = await evidenceOf(nessusFile({ 'a.example': [1, 1] }).replace('Banner', 'First path'));
  expect(evidence).toMatch(/First path\s+Banner/);
});

test('nmap: host scripts, appended runs, a zipped folder, and the flag for another output', async () => {
  const script = '<hostscript><script id="smb-vuln-sample" output="State: VULNERABLE"/></hostscript></host>';
  const run = nmapFile({ '192.0.2.8': [445] });
  expect(await evidenceOf(run.replace('</host>', script))).toContain('State: VULNERABLE');
  const twice = (run + nmapFile({ '192.0.2.9': [22] })).replaceAll('?>', ' encoding="UTF-8"?><!DOCTYPE nmaprun>');
  expect(await results(twice)).toHaveLength(2);
  const text = '# Nmap 7.94 scan initiated as: nmap -oA s 192.0.2.8\nHost: 192.0.2.8 ()\tStatus: Up\n';
  expect(
    await results(zipSync({ 's.gnmap': strToU8(text), 's.nmap': strToU8(text), 's.xml': strToU8(run) })),
  ).toHaveLength(1);
  expect(await results(text)).toContain('-oX');
});

test('an XML file’s declared encoding is followed', async () => {
  const xml = `<?xml version="1.0" encoding="ISO-8859-2"?>${nessusFile({ 'a.example': [1] }).replace('Rule 1', '\xa3\xf3d\xbc')}`;
  expect(await results(Buffer.from(xml, 'latin1'))).toEqual(['high|Łódź|a.example|443/tcp']);
});

test('other outputs of tools that are supported', async () => {
  const tenable =
    'asset.display_ipv4_address,definition.id,definition.name,port,protocol,severity\n192.0.2.8,7,Rule,25,TCP,Medium\n';
  expect(await parse(tenable)).toMatchObject({ format: 'nessus-csv', found: [{ ruleId: '7', severity: 'medium' }] });
  expect(await results('[{"ip":"192.0.2.8","ports":[{"port":53,"proto":"udp","status":"open"}]}]')).toEqual([
    'info|Open port|192.0.2.8|53/udp',
  ]);
  const said = ['Key in source', 'Debug is on'].map((text) => ({ message: { text } }));
  const { found } = await parse(JSON.stringify({ runs: [{ tool: { driver: { name: 'T' } }, results: said }] }));
  expect(found.map(({ title }: any) => title)).toEqual(['Key in source', 'Debug is on']);
});

test('a score in exponent notation, and a level in capitals, keep their severity', async () => {
  const openvas = await parse('IP,NVT OID,NVT Name,CVSS,Severity\n192.0.2.1,1.3.6,Old system,1.00E+01,High\n');
  const results = [{ ruleId: 'a', level: 'Error', message: { text: 'Bad' } }];
  const sarif = await parse(JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'x' } }, results }] }));
  expect([openvas.found[0].severity, sarif.found[0].severity]).toEqual(['critical', 'high']);
});
