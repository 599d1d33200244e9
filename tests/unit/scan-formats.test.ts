import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { Observation } from '@contract/schemas/scans';
import { decideRun, type RunFacts } from '@server/modules/scans/running/decide';
import { seeded } from '../support/fuzz';
import { parse } from '../support/parse-scan';
import { hasSamples, NO_SAMPLES, samplePath } from '../support/samples';
import { nessusFile, ONE_RESULT } from '../support/scans';

test('every public sample file gives its listed counts', async ({ skip }) => {
  skip(!hasSamples, NO_SAMPLES);
  const manifest = ['manifest.json', 'manifest-more.json'].flatMap((name) =>
    JSON.parse(readFileSync(samplePath('scans', name), 'utf8')),
  );
  expect(manifest.length).toBeGreaterThan(50);
  for (const { file, format, expected } of manifest) {
    const parsed = await parse(readFileSync(samplePath('scans', file)));
    expect
      .soft({ error: parsed.error, format: parsed.format, summary: parsed.summary }, file)
      .toMatchObject(expected.fails ? { error: expect.any(String) } : { error: undefined, format, summary: expected });
  }
});

describe.each(Object.entries(ONE_RESULT))('%s', (format, text) => {
  test('reads the same with a BOM, as UTF-16, with Windows line ends, gzipped and zipped', async () => {
    const plain = await parse(text);
    expect(plain).toMatchObject({ format, summary: { observations: 1 } });
    expect(JSON.stringify(plain.found)).toContain('Banner');
    const wide = Buffer.from(`\ufeff${text}`, 'utf16le');
    const zipped = zipSync({ 'scan/report': Buffer.from(text), '__MACOSX/._report': Buffer.from('x') });
    for (const variant of [
      `\ufeff${text}`,
      wide,
      Buffer.from(wide).swap16(),
      text.replaceAll('\n', '\r\n'),
      gzipSync(text),
      zipped,
    ]) {
      expect(await parse(variant)).toMatchObject({
        format,
        summary: plain.summary,
        found: [{ id: plain.found[0].id }],
      });
    }
  });

  test('takes control characters and a huge field', async () => {
    for (const banner of ['Ban\0\x1bner', 'x'.repeat(300_000)])
      expect((await parse(text.replace('Banner', banner))).summary.observations).toBe(1);
  });

  test('when cut off, fails with the place', async () => {
    expect((await parse(text.slice(0, -12))).error).toMatch(/(line|row) \d+/i);
  });

  test('when damaged at random, either fails with a reason or yields only valid observations', async () => {
    const pieces = fc.constantFrom(
      '',
      '"',
      '<',
      '>',
      '{',
      '}',
      '[',
      ']',
      ',',
      ':',
      '\n',
      '\0',
      'null',
      '-1',
      '1e999',
      '&',
      '\\',
      '__proto__',
      '"constructor"',
      '\ud800',
      '%',
    );
    const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(12), pieces), { minLength: 1, maxLength: 3 });
    const Stored = Observation.pick({ id: true, ruleId: true, title: true, severity: true, host: true, place: true });
    await fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        const parsed = await parse(
          changes.reduce(
            (damaged, [at, length, piece]) => damaged.slice(0, at) + piece + damaged.slice(at + length),
            text,
          ),
        );
        if (parsed.error) return void expect(parsed.summary).toBeUndefined();
        expect(Stored.array().parse(parsed.found).length).toBeLessThanOrEqual(parsed.summary.observations);
        expect(JSON.stringify(parsed.found)).not.toMatch(/\\u0000|\\ud[89a-f]/);
      }),
      seeded(8, 120),
    );
  });
});

test('a CSV file that Excel saved with semicolons, a decimal comma and a title reads the same', async () => {
  const { found } = await parse(ONE_RESULT['openvas-csv']);
  const resaved = `Weekly scan;;;;;\n${ONE_RESULT['openvas-csv'].replaceAll(',', ';').replace('7.5', '7,5').replace('443', '443.0').toLowerCase().replace('banner', 'Banner')};;;;;\n`;
  expect((await parse(resaved)).found).toEqual(found);
});

test("one tool's formats share their observations, and spellings of an address are one host", async () => {
  const idIn = async (text: string) => (await parse(text)).found[0].id;
  expect(await idIn(ONE_RESULT['nessus-csv'])).toBe(await idIn(ONE_RESULT['nessus-xml']));
  expect(
    (
      await parse(nessusFile({ 'A.example.': [1], 'a.example': [1], '2001:DB8:0::1': [1], '[2001:db8::1]': [1] }))
    ).found.map(({ host }: any) => host),
  ).toEqual(['a.example', '2001:db8::1']);
});

test("another tool's CSV file asks for its columns, and is read once they are matched", async () => {
  const text = 'Issue,Where,Rating\nWeak cipher,https://a.example/login,Moderate\n';
  expect((await parse(text)).columns).toContainEqual({ header: 'Rating', sample: 'Moderate' });
  expect((await parse(text, { title: 0, host: 1, severity: 2 })).found).toMatchObject([
    { title: 'Weak cipher', host: 'a.example', place: '/login', severity: 'medium' },
  ]);
});

test.each([
  ['an empty file', '', 'Nuclei'],
  ['a letter', 'Dear customer,', 'is no scan'],
  ['an image', Buffer.from('89504e470d0a1a0a0000000d494844522c0000002c0000000100000001', 'hex'), 'is no scan'],
  ['other XML', '<report><total/></report>', '<report>'],
  ['other JSON', '{"name":"package"}', 'is no scan'],
  ['an external entity', '<!DOCTYPE a [<!ENTITY e SYSTEM "file:///nowhere">]><nmaprun>&e;</nmaprun>', 'entity'],
  ['expanding entities', '<!DOCTYPE a [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><nmaprun>&b;</nmaprun>', 'entity'],
  ['deep XML', `<nmaprun>${'<a>'.repeat(300)}`, '200 deep'],
  ['deep JSON', `{"runs":${'['.repeat(300)}`, '200 deep'],
  ['a gzip bomb', gzipSync(Buffer.alloc(30_000_000, ' ')), '400 times its size'],
  ['a zip bomb', zipSync({ scan: Buffer.alloc(30_000_000, ' ') }), '400 times its size'],
  ['a cut-off archive', gzipSync(ONE_RESULT.sarif).subarray(0, 60), 'damaged or cut off'],
  [
    'two tools in one archive',
    zipSync({ a: Buffer.from(ONE_RESULT.sarif), b: Buffer.from(ONE_RESULT['zap-xml']) }),
    'b: It is ZAP XML, beside SARIF',
  ],
])('%s is refused with its cause', async (_name, content, cause) => {
  expect((await parse(content)).error).toContain(cause);
});

describe('deciding to run a scan', () => {
  const addresses = ['192.0.2.8/31', '198.51.100.1', 'app.example.com', '--script=all'];
  const signed = { startsOn: '2026-03-02', endsOn: '2026-03-06', addresses, exclusions: '' };
  const facts: RunFacts = {
    allowedRanges: ['192.0.2.0/24'],
    hasNmap: true,
    day: '2026-03-06',
    authorizations: [signed],
    scope: [...addresses, '192.0.2.50'],
    targets: [{ address: '192.0.2.8/31' }],
  };
  const aimedAt = (address: string, resolved?: string[]) => ({ targets: [{ address, resolved }] });

  test('signed targets within the allowed ranges become plain addresses', () => {
    expect(decideRun(facts)).toEqual({ addresses: ['192.0.2.8', '192.0.2.9'] });
    expect(decideRun({ ...facts, ...aimedAt('app.example.com', ['192.0.2.77']) })).toEqual({
      addresses: ['192.0.2.77'],
    });
  });

  test.each([
    ['switched off', { allowedRanges: [] }],
    ['not installed', { hasNmap: false }],
    ['is authorized for Mar 7, 2026', { day: '2026-03-07' }],
    ["not in the project's scope", aimedAt('192.0.2.99')],
    ['not in the signed authorization', aimedAt('192.0.2.50')],
    ['outside the ranges', aimedAt('198.51.100.1')],
    ['outside the ranges', { allowedRanges: ['192.0.2.8/32'] }],
    ['outside the ranges', aimedAt('app.example.com', ['192.0.2.77', '203.0.113.1'])],
    ['not a host, a range or a URL', aimedAt('--script=all')],
    ['exclusions', { authorizations: [{ ...signed, exclusions: 'Do not touch the printer (192.0.2.9).' }] }],
  ])('is refused: %s', (reason, changes) => {
    expect(decideRun({ ...facts, ...changes })).toEqual({ refusal: expect.stringContaining(reason) });
  });
});
