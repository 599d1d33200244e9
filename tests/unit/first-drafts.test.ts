import { readCodeNotes, splitAtMarks } from '@contract/markdown-conventions';
import { expect, test } from 'vitest';
import { parseMarkdown } from '@contract/markdown';
import { locationName } from '@contract/text';
import { asProse, evidenceOf } from '@server/modules/scans/wording';
import { pdfData } from '@server/platform/documents/pdf-data';
import { nameTheTemplate, templatesIn } from '../../src/custom-pages/desk/templates/library-file';

test('scanner evidence holds one exchange, cut to an excerpt, and what was seen at each place', () => {
  const response = `HTTP/1.1 200 OK\r\n${'<tr>\r\n'.repeat(300)}`;
  const sample = (place: string, evidence: string) => ({
    host: 'a.example',
    place,
    evidence,
    request: 'GET /',
    response,
  });
  const markdown = evidenceOf([sample(':80/a', 'First'), sample(':80/b', 'Second'), sample(':80/c', '')], 2);
  const blocks = parseMarkdown(markdown).children.filter((node) => node.type === 'code');
  expect(blocks.map(({ lang, value }) => [lang, value.split('\n').length])).toEqual([
    [null, 1],
    ['http', 1],
    ['http', 31],
    [null, 1],
  ]);
  expect(markdown).toMatch(/^a\.example:80\/a:\n.*Second.*3 more locations\.$/s);
});

test("a scanner's bullets become a list, and a dash that is none stays text", () => {
  const typesIn = (text: string) => parseMarkdown(asProse(text)).children.map(({ type }) => type);
  expect(typesIn('Either:\n- Force TLS\n * Require NLA')).toEqual(['paragraph', 'list']);
  expect(typesIn('-oN file\n- - -\n---')).toEqual(['paragraph']);
});

test.each([
  ['a.example', 'GET :8080/x [q]', 'GET a.example:8080/x [q]'],
  ['a.example', '443/tcp', 'a.example 443/tcp'],
  ['Staff portal', ':80/', 'Staff portal :80/'],
  ['2001:db8::1', ':80/', '2001:db8::1 :80/'],
])('%s and %s read as %s', (asset, place, name) => expect(locationName(asset, place)).toBe(name));

test('a PDF wraps code between words where it can, and loses no character', () => {
  const text = `${'The payload was submitted. '.repeat(12)}Cookie: ${'x'.repeat(300)} end`;
  const page = { paper: 'a4', title: '', subtitle: '', author: '', footer: '', facts: [] };
  const lines = (pdfData({ ...page, blocks: [{ type: 'code', text }] } as any, new Map()) as any).blocks[0].text.split(
    '\n',
  );
  expect(lines.join('')).toBe(text);
  expect(lines.slice(0, 3).map((line: string) => line.at(-1))).toEqual([' ', ' ', ' ']);
  expect(Math.max(...lines.map(({ length }: string) => length))).toBeLessThan(100);
});

test.each([
  [' \n', 'a.json is empty.'],
  ['\ufffd\ufffd{\0', 'a.json is not UTF-8 text'],
  ['{"templates": [{},]}', 'a.json is not valid JSON. Unexpected token'],
  ['null', 'a.json has no list named “templates”.'],
])('the library file %j is refused with its cause', (text, cause) => {
  expect(() => templatesIn('a.json', text)).toThrow(cause);
});

test('a bare list of templates is read, and a refusal names the template', () => {
  const templates = templatesIn('a.json', '[{}, {"title": "Weak TLS"}]');
  expect(nameTheTemplate('templates.1.cwe: Enter a number.', templates)).toBe(
    'Template 2, “Weak TLS”, cwe: Enter a number.',
  );
});

test.each([
  ['Burp', 'The payload a1<b>x y</b> was submitted in the q parameter.'],
  ['ZAP', 'Attack: a1<b>x y</b>\n\nSomething else'],
])(
  '%s’s payload is highlighted in the request, and shown with the lines round it in a long response',
  (_tool, evidence) => {
    const body = Array.from({ length: 120 }, (_, index) =>
      index === 75 ? `${'p'.repeat(3000)}a1<b>x y</b>.` : `line ${index}`,
    );
    const exchange = {
      request: 'GET /?q=a1%3cb%3Ex+y%3c%2fb%3e HTTP/1.1',
      response: ['HTTP/1.1 200 OK', 'Server: x', '', ...body].join('\r\n'),
    };
    const [request, response] = parseMarkdown(
      evidenceOf([{ host: 'a.example', place: '/', evidence, ...exchange }], 0),
    ).children.slice(-2) as any;
    const marked = ({ meta, value }: any) => splitAtMarks(value, readCodeNotes(meta, value).marks)[1];
    expect([request.value, marked(request), marked(response)]).toEqual([
      exchange.request,
      'a1%3cb%3Ex+y%3c%2fb%3e',
      'a1<b>x y</b>',
    ]);
    expect(response.value).toMatch(/^HTTP\/1.1 200 OK\r\nServer: x\r\n\r\n…p{600}a1[^]*line 81\r\n…$/);
  },
);
