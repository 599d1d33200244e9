import { codeBlock } from '@contract/code-block';
import { readCodeNotes, splitAtMarks, writeCodeNotes } from '@contract/markdown-conventions';
import { getSchema } from '@tiptap/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMarkdown } from '@contract/markdown';
import { locatePassage } from '@contract/passages';
import { fillMarkdown } from '@contract/placeholders';
import { plainTextOf } from '@contract/prose';
import { plainText } from '../../src/editor/anchors';
import { readDocument, writeDocument } from '@contract/editor/document';
import { schemaExtensions } from '@contract/editor/schema';
import { seeded } from '../support/fuzz';

const schema = getSchema(schemaExtensions());

/** Each character with the blocks and marks around it. */
function content(node: any, blocks = '', marks: string[] = []): string[] {
  const { type, children, value, url, title, alt, depth, lang, meta, ordered, start, checked, align } = node;
  const own = JSON.stringify([type, url, title, alt, depth, lang, meta, ordered, start, checked, align]);
  const style = [...new Set(marks)].sort().join();
  if (type === 'text') return [...value].map((character) => `${blocks} ${style} ${character}`);
  if (!children?.length) return [`${blocks} ${style} ${own} ${value}`];
  if (['strong', 'emphasis', 'delete', 'link'].includes(type))
    return children.flatMap((child: any) => content(child, blocks, [...marks, own]));
  return [own, ...children.flatMap((child: any) => content(child, `${blocks}/${type}`))];
}
const contentOf = (markdown: string) => content(parseMarkdown(markdown));

const word = fc.constantFrom(
  ...['plain', 'words', '<script>alert(1)</script>', '<img src=x onerror=alert(1)>', "' OR 1=1 --", '../../etc/passwd'],
  ...[
    '{{7*7}}',
    '${jndi:x}',
    '<%= a %>',
    '#set page()',
    '`',
    '``',
    '`a|b`',
    '`` ` ``',
    '&amp;lt;',
    '\\',
    '\\*',
    '1\\.',
  ],
  ...[
    '**bold**',
    '_a_',
    '***both***',
    '~~gone~~',
    '__proto__',
    '*',
    '|',
    '#',
    '[a](https://a.example "t")',
    '[x](javascript:y)',
  ],
  ...[
    '![cap *x*](/api/uploads/x/file)',
    'https://a.example/a_b',
    'שלום עולם',
    'مرحبا',
    '\u202eexe',
    '😀',
    '\ufdd0',
    '\t',
    '[1]: x',
  ],
);
const line = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => words.join(' '));
const lines = (end: string) => fc.array(line, { minLength: 1, maxLength: 3 }).map((each) => each.join(end));
const block = fc.oneof(
  lines('\n'),
  lines('  \n'),
  lines('\r\n'),
  line.map((text) => `## ${text}`),
  line.map((text) => `> ${text}`),
  line.map((text) => `    ${text}`),
  fc.tuple(line, line, line).map(([a, b, c]) => `- ${a}\n  1. ${b}\n- [x] ${c}`),
  line.map((text) => `* ${text}`),
  line.map((text) => `7. ${text}`),
  fc.tuple(line, line).map(([a, b]) => `| a | b |\n|:-|-:|\n| ${a} | ${b} |`),
  lines('  \r\n').map((text) => `\`\`\`\`http title\n${text}  \n\`\`\`\n\`\`\`\``),
);

test('opening and saving changes no content, also when every block is written afresh', () => {
  const seen = { blocks: 0, asSource: 0 };
  fc.assert(
    fc.property(fc.array(block, { minLength: 1, maxLength: 5 }), (blocks) => {
      const markdown = blocks.join('\n\n');
      const doc = readDocument(schema, markdown);
      expect(contentOf(writeDocument(doc))).toEqual(contentOf(markdown));
      // A copy has none of the original's remembered spelling, like a document that was edited all over.
      expect(contentOf(writeDocument(schema.nodeFromJSON(doc.toJSON())))).toEqual(contentOf(markdown));
      seen.blocks += doc.childCount;
      seen.asSource += doc.children.filter(({ type }) => type.name === 'sourceBlock').length;
    }),
    seeded(20261225, 100),
  );
  expect(seen.asSource / seen.blocks).toBeLessThan(0.05);
});

test('an HTTP block keeps its bytes, and the editor and the server read the same plain text', () => {
  const markdown = 'See `a` and **b**.\n\n- one\n- two\n\n```http\nGET / HTTP/1.1  \r\nHost: a\r\n\r\nbody \n```';
  const doc = readDocument(schema, markdown);
  expect(writeDocument(schema.nodeFromJSON(doc.toJSON()))).toBe(markdown);
  expect(plainText(doc).text).toBe(plainTextOf(markdown));
});

test.each([
  ['New start. The key is weak. The key is old.', 'key is old', 32],
  ['The key is weak. The key is very old.', 'key is very old', 21],
  ['The key is weak. The key is stale.', 'key is stale', 21],
  ['The key is old. Later: The key is weak.', 'key is old', 4],
  ['The key is weak.', undefined, undefined],
])('a passage is found again in “%s”', (text, words, start) => {
  const span = locatePassage({ basis: 'The key is weak. The key is old.', start: 21, end: 31 }, text);
  expect([span && text.slice(span.start, span.end), span?.start]).toEqual([words, start]);
});

test('placeholders are filled once, as text, and nothing else is evaluated', () => {
  const filled = fillMarkdown('{{customer}} {{7*7}} {{constructor}} `{{asset}}`', {
    customer: '*A* {{asset}}',
    asset: 'a_b',
  });
  expect(plainTextOf(filled)).toBe('*A* {{asset}} {{7*7}} {{constructor}} a_b');
});

test('a URL that fills a placeholder gets no second scheme', () => {
  const filled = fillMarkdown('`https://{{asset}}/a` on {{asset}}', { asset: 'https://a.example' });
  expect(filled).toBe('`https://a.example/a` on https://a.example');
});

test.each([
  '```http mark=1:5-7,2 caption="A ""b"" c"\nGET /a?b\r\nHost: 😀\r\n\r\nend\n```',
  'See [](#F-015) and a note.[^1]\n\n[^1]: The **note**.',
  '| A |\n| - |\n| one<br>- two<br>- `3`<br>4. four \\<br> |',
  '![Shot](/api/uploads/x/file "width=50%")',
])('what a report adds to Markdown is rich text, and is written back as it was: %s', (markdown) => {
  const doc = readDocument(schema, markdown);
  expect(JSON.stringify(doc)).not.toContain('sourceBlock');
  expect(writeDocument(schema.nodeFromJSON(doc.toJSON()))).toBe(markdown);
  expect(plainText(doc).text.replace(/\s/g, '')).toBe(plainTextOf(markdown).replace(/\s|-(?= )|4\./g, ''));
});

test('highlighting any stretch of code changes none of its bytes', () => {
  const code = fc
    .string({ unit: fc.constantFrom('a', '`', '"', ' ', '\n', '\r\n', '😀', '\t'), minLength: 1 })
    .map((text) => `a${text}a`);
  fc.assert(
    fc.property(code, fc.nat(), fc.nat(), (text, one, other) => {
      const signs = [...text];
      const [from, to] = [one % signs.length, other % signs.length]
        .sort((a, b) => a - b)
        .map((at) => signs.slice(0, at).join('').length);
      const meta = writeCodeNotes({ marks: [{ start: from!, end: to! }] }, text);
      const doc = readDocument(schema, codeBlock(text, `text ${meta}`.trim()));
      const [written] = parseMarkdown(writeDocument(schema.nodeFromJSON(doc.toJSON()))).children as any;
      const marked = splitAtMarks(written.value, readCodeNotes(written.meta, written.value).marks).filter(
        (_piece, index) => index % 2,
      );
      expect([written.value, marked.join('')]).toEqual([text, text.slice(from, to).replace(/[\r\n]/g, '')]);
    }),
    seeded(20, 200),
  );
});
