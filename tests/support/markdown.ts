import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { soupOf } from './fuzz';

/** The reading of micromark, with which the first release read every stored text. */
export const referenceTree = (text: string) =>
  fromMarkdown(text, {
    extensions: [gfm({ singleTilde: false }), { disable: { null: ['htmlFlow', 'htmlText', 'definition'] } }],
    mdastExtensions: [gfmFromMarkdown()],
  });

const INLINE = [
  ...[
    'a',
    'word',
    'é',
    '😀',
    '1',
    ' ',
    ' ',
    ' ',
    '  ',
    '\t',
    '\u00a0',
    '.',
    ',',
    ':',
    ';',
    '!',
    '"',
    "'",
    '-',
    '/',
    '#',
  ],
  ...['*', '**', '***', '_', '__', '~', '~~', '`', '``', '\\', '\\*', '\\[', '\\|', '|', '(', ')', '<', '>', '@'],
  ...['[', ']', '![', '](', '](u)', '](<u v>)', '](u "t")', "](u 't')", '](u (t))', '[](#F-1)', '[^1]', '[^x]'],
  ...['&', '&amp;', '&#35;', '&#x0;', '&nope;', '<b>', '<https://a.example>', '<a@b.example>'],
  ...['http://', 'https://a.example', 'https\\://a.example', 'www.', 'www.a.example', 'a@b.example', 'mailto:', '/a_b'],
];
const STARTS = [
  ...[
    '',
    '',
    '',
    ' ',
    '  ',
    '   ',
    '    ',
    '\t',
    '> ',
    '>',
    '- ',
    '-',
    '* ',
    '+ ',
    '1. ',
    '2. ',
    '1) ',
    '10.  ',
    '-\t',
  ],
  ...['- [ ] a', '- [x] *b* ', '[^1]: ', '# ', '### '],
];
const WHOLE_LINES = [
  '',
  '',
  '```',
  '````',
  '```js a  b',
  '~~~',
  '---',
  '===',
  '* * *',
  'a|b',
  '| a | b |',
  '-|-',
  '|:-|-:|',
  ':-:',
];

/** One paragraph of signs in any order. */
export const inlineSoup = soupOf([...INLINE, '\nx', '\r\n x'], 24).map((text) => `x ${text}\n\n[^1]: note`);

/** Lines that begin, continue and end blocks in any order. */
export const blockSoup = fc
  .tuple(
    fc.array(
      fc.tuple(soupOf(STARTS, 3), fc.oneof(fc.constantFrom(...WHOLE_LINES), fc.constant('a'), soupOf(INLINE, 4))),
      { maxLength: 8 },
    ),
    fc.constantFrom('\n', '\n', '\r\n', '\r'),
  )
  .map(([lines, end]) => lines.map((line) => line.join('')).join(end));
