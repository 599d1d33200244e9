import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDocument, writeDocument } from '@contract/editor/document';
import { schema } from '@contract/editor/fragments';
import { fromPlainText, parseMarkdown } from '@contract/markdown';
import { diffWords } from '@contract/passages';
import { nodesOf, plainTextOf } from '@contract/prose';
import { textsFor } from '@server/modules/imports/texts';
import { toAdf } from '@server/modules/integrations/jira/adf';
import { toWiki } from '@server/modules/integrations/jira/wiki';
import { toGithubMarkdown } from '@server/modules/integrations/markdown';
import { proseOf } from '@server/modules/integrations/prose';
import { htmlAsText } from '@server/modules/scans/formats/format';
import { parsedBlocks } from '@server/platform/documents/from-markdown';
import { tokensOf } from '../../../src/ui/code/tokens';
import { fuzz, soupOf } from '../../support/fuzz';
import { blockSoup, inlineSoup } from '../../support/markdown';
import { PAYLOADS } from '../../support/payloads';
import { isValidAdf } from '../../support/services/jira';

const markdown = fc.oneof(inlineSoup, blockSoup);
const lettersOf = (text: string) => text.replace(/\s/g, '');

/** What is read, with the addresses behind it. A cell's list has markers that the editor does not count as text. */
const readingOf = (text: string) => [
  lettersOf(plainTextOf(text)),
  [...new Set([...nodesOf(parseMarkdown(text))].flatMap((node) => ('url' in node ? node.url : [])))],
];

describe('the editor’s round trip', () => {
  test('keeps what any text says, also when every block is written afresh', () =>
    fuzz(250, markdown, (text) => {
      const doc = readDocument(schema, text);
      expect(readingOf(writeDocument(doc))).toEqual(readingOf(text));
      expect(readingOf(writeDocument(schema.nodeFromJSON(doc.toJSON())))).toEqual(readingOf(text));
    }));

  test('keeps what is typed as plain text', () =>
    fuzz(250, markdown, (text) => {
      const typed = text.replace(/[\r\n]/g, ' ');
      fc.pre(typed.trim() !== '');
      const doc = schema.node('doc', null, schema.node('paragraph', null, schema.text(typed)));
      expect(lettersOf(plainTextOf(writeDocument(doc)))).toBe(lettersOf(typed));
    }));

  test.each(Object.keys(PAYLOADS))('keeps a payload of %s, in few pieces', (name) => {
    const text = PAYLOADS[name]!(40_000);
    const doc = readDocument(schema, text);
    let pieces = 0;
    doc.descendants(() => void (pieces += 1));
    expect(pieces).toBeLessThan(10_000);
    if (writeDocument(doc) !== text) expect(readingOf(writeDocument(doc))).toEqual(readingOf(text));
  });
});

test('plain text becomes Markdown that reads as it', () =>
  fuzz(400, markdown, (text) => expect(lettersOf(plainTextOf(fromPlainText(text)))).toBe(lettersOf(text))));

test('a report prints every word of a text', () =>
  fuzz(400, markdown, (text) => {
    const printed = JSON.stringify(parsedBlocks({ type: 'markdown', text }));
    if (plainTextOf(text).includes('word')) expect(printed).toContain('word');
  }));

test('a tracker gets a valid text within its limit', () =>
  fuzz(100, markdown, (text) => {
    const prose = proseOf('marker', 'https://portal.example/f', [], [{ markdown: text.repeat(5) }]);
    expect(isValidAdf(prose.fit(2000, toAdf))).toBe(true);
    for (const write of [toWiki, toGithubMarkdown]) expect(prose.fit(400, write).length).toBeLessThanOrEqual(400);
  }));

test('a word diff and highlighting change no character', () =>
  fuzz(100, fc.tuple(markdown, markdown, fc.nat(80)), ([before, after, times]) => {
    const without = (kind: string) =>
      diffWords(before, after).flatMap((piece) => (piece.kind === kind ? [] : piece.text));
    expect([without('added').join(''), without('removed').join('')]).toEqual([before, after]);
    const tokens = tokensOf(before.repeat(times), 'http').map(({ text }) => text);
    expect(tokens.join('')).toBe(before.repeat(times));
    expect(tokens.every((text) => text.isWellFormed())).toBe(true);
  }));

describe('another tool’s rich text', () => {
  const TAGS = 'p b i a pre code ul ol li table tr td th figure figcaption blockquote h1 sup script dl dt dd'.split(
    ' ',
  );
  const rich = soupOf(
    [
      ...TAGS.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
      ...[
        '<br>',
        '<img src="x">',
        '<img src="data:image/png;base64,">',
        '<td colspan="999" rowspan="0">',
        '<ol start="x">',
      ],
      ...[
        'a',
        ' ',
        '\n',
        '\n\n',
        '&amp;',
        '<',
        '*',
        '_',
        '`',
        '```',
        '![a](b)',
        '|',
        'h1. ',
        'bc. ',
        '# ',
        '!a.png!',
        '"a":b',
      ],
    ],
    20,
  );
  const texts = textsFor({ lose: () => undefined, file: () => undefined } as any);

  test.each(['html', 'markdown', 'textile'] as const)(
    'as %s keeps its first word, and names no foreign image',
    (kind) =>
      fuzz(150, rich, (text) => {
        const converted = texts[kind](`First ${text}`);
        expect(plainTextOf(converted)).toContain('First');
        if (kind !== 'markdown')
          expect([...nodesOf(parseMarkdown(converted))].map(({ type }) => type)).not.toContain('image');
      }),
  );

  test('a scanner’s HTML keeps its first word', () =>
    fuzz(150, rich, (text) => expect(htmlAsText(`First ${text}`)).toContain('First')));
});

test('an address in plain text stays a link to itself', () => {
  const url = 'https://a.example/a_b?c=1&d=2';
  const nodes = [...nodesOf(parseMarkdown(fromPlainText(`See ${url}\nand https://b.example\ntoo`)))];
  expect(nodes.flatMap((node) => (node.type === 'link' ? node.url : []))).toEqual([url, 'https://b.example']);
});

test('a line of plain text that could underline a table stays text', () => {
  expect(plainTextOf(fromPlainText('a\n:-:'))).toBe('a\n:-:');
});
