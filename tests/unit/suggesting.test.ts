import { Transform } from '@tiptap/pm/transform';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Doc } from 'yjs';
import { readDocument, writeDocument } from '@contract/editor/document';
import { print, readFragment, schema, setFragment } from '@contract/editor/fragments';
import { suggestDifference } from '@contract/editor/suggesting';
import { published, resolve, suggestionsIn } from '@contract/editor/suggestions';
import { codeBlock } from '@contract/code-block';
import { parseMarkdown } from '@contract/markdown';
import { maskSecrets } from '@server/modules/checks/secrets';
import { seeded } from '../support/fuzz';

const ANN = { author: 'Ann' };
const line = fc
  .array(fc.constantFrom('key', 'weak', '**bold**', '`code`', '[](#F-001)', '😀'), { minLength: 1, maxLength: 4 })
  .map((words) => words.join(' '));
const block = fc.oneof(
  line,
  line.map((text) => `## ${text}`),
  line.map((text) => `> ${text}`),
  line.map((text) => codeBlock(`${text}\r`, 'http')),
  fc
    .array(line, { minLength: 1, maxLength: 3 })
    .map((items) => `${items.map((item) => `- ${item}`).join('\n')}\n\nend`),
  fc
    .array(line, { minLength: 1, maxLength: 2 })
    .map((rows) => ['| a |', '| - |', ...rows.map((row) => `| ${row} |`)].join('\n')),
);
const text = fc.array(block, { maxLength: 3 }).map((blocks) => blocks.join('\n\n'));
const SEEDED = seeded(21, 150);

test('a suggested rewrite reads as the old text until it is accepted, and then as the new', () => {
  fc.assert(
    fc.property(text, text, text, (old, next, outside) => {
      const fragment = new Doc().getXmlFragment('text');
      const read = () => print(readFragment(fragment), []).markdown;
      setFragment(fragment, old);
      setFragment(fragment, next, ANN);
      expect(read()).toBe(old);
      expect(writeDocument(resolve(readFragment(fragment), () => true).doc)).toBe(next);
      setFragment(fragment, outside);
      expect(read()).toBe(outside);
    }),
    SEEDED,
  );
});

test('so does any deletion or split in the editor', () => {
  fc.assert(
    fc.property(text, fc.nat(), fc.nat(8), (markdown, start, length) => {
      const doc = readDocument(schema, markdown.replaceAll('😀', 'x'));
      const from = start % doc.content.size;
      const edit = new Transform(doc);
      if (length > 0) edit.deleteRange(from, Math.min(from + length, doc.content.size));
      else if (doc.resolve(from).parent.isTextblock) edit.split(from);
      const suggested = new Transform(doc);
      suggestDifference(suggested, doc, edit.doc, ANN);
      expect(writeDocument(published(suggested.doc))).toBe(writeDocument(doc));
      expect(writeDocument(resolve(suggested.doc, () => true).doc)).toBe(writeDocument(edit.doc));
    }),
    SEEDED,
  );
});

test('a rewrite suggests only the words that differ', () => {
  const fragment = new Doc().getXmlFragment('text');
  setFragment(fragment, 'The page are open. It leak records.');
  setFragment(fragment, 'The page is open. It leaks records.', ANN);
  expect(suggestionsIn(readFragment(fragment))).toMatchObject([
    { removed: 'are', added: 'is' },
    { removed: 'leak', added: 'leaks' },
  ]);
});

test.each(['a\r', 'a\r\n\r', '\r', 'a\r\n'])('a code block keeps its last bytes: %j', (code) => {
  const typed = schema.nodeFromJSON(readDocument(schema, codeBlock(code)).toJSON());
  expect(parseMarkdown(writeDocument(typed)).children).toMatchObject([{ type: 'code', value: code }]);
});

test.each([
  [
    'With **password=let\\_me\\_in1**, and let\\_me\\_in1 again.',
    'let',
    'With **password=••••••••**, and •••••••• again.',
  ],
  ['token=abcdef123 secret=xyzxyz123', 'xyz', 'token=abcdef123 secret=••••••••'],
  [
    `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n${'B'.repeat(20)}==\n-----END PRIVATE KEY-----`,
    'AAA',
    '-----BEGIN PRIVATE KEY-----\n••••••••\n-----END PRIVATE KEY-----',
  ],
])('a secret is masked whole: %s', (markdown, start, masked) => {
  expect(maskSecrets(markdown, start)).toBe(masked);
});
