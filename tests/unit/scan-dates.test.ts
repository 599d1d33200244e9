import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from '../support/parse-scan';
import { hasSamples, NO_SAMPLES, samplePath } from '../support/samples';
import { ONE_RESULT } from '../support/scans';

const dated = async (...written: string[]) =>
  (await parse(`IP,NVT OID,Timestamp\n${written.map((time) => `192.0.2.1,1.3,"${time}"\n`).join('')}`)).scannedAt;

test.each([
  ['1710797382', '2024-03-18T21:29:42.000Z'],
  ['2024-03-18T23:29:42+02:00', '2024-03-18T21:29:42.000Z'],
  ['2024-03-18 21:29:42', '2024-03-18T21:29:42.000Z'],
  ['20240318T212942739', '2024-03-18T21:29:42.000Z'],
  ['Mon Mar 18 21:29:42 CET 2024', '2024-03-18T21:29:42.000Z'],
  ['18 Mar 2024 03:29PM GMT-0600', '2024-03-18T21:29:00.000Z'],
  ['18/03/2024 09:29 PM', '2024-03-18T21:29:00.000Z'],
  ['18.03.2024 21:29', '2024-03-18T21:29:00.000Z'],
  ['3/18/2024 15:29:42 (UTC-06:00)', '2024-03-18T21:29:42.000Z'],
  ['03/02/2024 10:00', '2024-03-02T10:00:00.000Z'],
  ['Thu Jan  1 01:00:00 1970', null],
  ['2999-01-01T00:00:00Z', null],
  ['Run 7', null],
])('%s is read as %s', async (written, instant) => expect(await dated(written)).toBe(instant));

test('a file of several runs has the date of the last, and one without a date has none', async () => {
  expect(await dated('2024-03-01T10:00Z', '2024-05-01T10:00Z', '2024-04-01T10:00Z')).toMatch(/^2024-05-01/);
  expect((await parse(ONE_RESULT['nessus-csv'])).scannedAt).toBeNull();
});

test.for([
  ['nmap-xml/v7.95-two-hosts.xml', '2025-05-07T13:26'],
  ['nessus-xml/all-severities.nessus', '2022-03-23T13:31'],
  ['nessus-xml/four-hosts.xml', '2014-06-18'],
  ['nessus-csv/tenable-io-row-per-cve.csv', '2023-06-08'],
  ['nessus-csv/security-center-blank-rows.csv', '2021-01-05'],
  ['qualys-vm-xml/asset-data-report.xml', '2021-04-19'],
  ['qualys-vm-xml/scan-leading-blank-line.xml', '2024-11-18T22:36'],
  ['qualys-was-xml/four-vulnerabilities.xml', '2020-03-11T17:07'],
  ['nexpose-xml/v2-four-nodes.xml', '2021-02-11T16:23'],
  ['openvas-xml/gmp22-nested-results.xml', '2024-02-21T13:38'],
  ['openvas-xml/old-threat-only.xml', '2014-04-13T02:19'],
  ['burp-xml/v2021.4-binary-responses.xml', '2021-04-30T11:45'],
  ['acunetix-xml/four-items.xml', '2020-02-27T12:56'],
  ['zap-xml/v2.9-no-results.xml', '2020-05-12T20:59'],
  ['zap-json/v2.12-two-sites.json', '2023-07-01T04:56'],
  ['invicti-json/sixteen-results.json', '2021-06-25T01:46'],
  ['nuclei-json/v3-indented.json', '2023-11-06'],
  ['nuclei-jsonl/one-record.jsonl', '2025-07-22T13:20'],
  ['nikto-xml/many-items.xml', '2020-11-14'],
  ['nikto-xml/thirteen-items.xml', '2020-11-16'],
  ['testssl-json/v3.0.8-pretty.json', '2023-02-26T17:42'],
  ['prowler-ocsf/aws-with-manual.ocsf.json', '2025-02-14'],
  ['prowler-ocsf/v4.2-suppressed.ocsf.json', '2024-06-03T14:15'],
  ['scoutsuite-js/v5.10-gcp.js', '2021-01-08T16:28'],
  ['pingcastle-xml/one-rule.xml', '2024-06-06T11:01'],
  ['mobsf-json/v3.6-android.json', '2023-12-10T07:45'],
] as const)('the public sample %s ran at %s', async ([file, start], { skip }) => {
  skip(!hasSamples, NO_SAMPLES);
  expect((await parse(readFileSync(samplePath('scans', file)))).scannedAt?.slice(0, start.length)).toBe(start);
});
