import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsedBlocks } from '@server/platform/documents/from-markdown';
import { simpleBlocks } from '@server/platform/documents/simple-markdown';

const IMAGE = '![A shot](/api/uploads/00000000-0000-4000-8000-000000000000/file)';

test('the quick reader agrees with the full parser on every text that it takes', () => {
  const common = fc.constantFrom(
    'Word',
    'é b',
    ' c',
    '\n\n',
    '\n\n',
    '\n- a',
    '\n2. b',
    ' `x*y`',
    '\n\n```\n',
    '\n```\n',
    `\n\n${IMAGE}`,
  );
  const rare = fc.constantFrom(
    ...'\n `*_[]<>&~@\\\t|#!=-:.)1\u00a0\u2028',
    '``',
    '    ',
    'www.',
    'http://',
    'a.com',
    '&amp;',
    '---',
  );
  const texts = fc.array(fc.oneof({ arbitrary: common, weight: 4 }, { arbitrary: rare, weight: 1 }), { maxLength: 9 });
  let taken = 0;
  fc.assert(
    fc.property(texts, (pieces) => {
      const blocks = simpleBlocks(pieces.join(''));
      if (!blocks) return;
      taken += 1;
      expect(blocks).toEqual(parsedBlocks(pieces.join(''), 4));
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(taken).toBeGreaterThan(500);
});
