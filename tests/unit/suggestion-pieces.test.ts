import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stretchesOf } from '@src/custom-pages/desk/assistant/pieces';
import { seeded } from '../support/fuzz';

const text = fc
  .array(fc.constantFrom('The', 'host', 'is', 'open', ' ', ' ', '. ', '\n', '\n\n', '**', '```', '1. '), {
    maxLength: 40,
  })
  .map((pieces) => pieces.join(''));
const changes = (before: string, after: string) =>
  stretchesOf(before, after)
    .filter((each) => each.before !== each.after)
    .map((each) => [each.before, each.after]);

test('rejecting every piece keeps the text, and accepting every piece gives the suggestion', () =>
  fc.assert(
    fc.property(text, text, (before, after) => {
      const stretches = stretchesOf(before, after);
      expect(stretches.map((each) => each.before).join('')).toBe(before);
      expect(stretches.map((each) => each.after).join('')).toBe(after);
    }),
    seeded(11, 500),
  ));

test('a piece is a whole sentence, and never half of a code block or of emphasis', () => {
  expect(changes('It are open. It stays. We seen it.', 'It is open. It stays. We saw it.')).toEqual([
    ['It are open. ', 'It is open. '],
    ['We seen it.', 'We saw it.'],
  ]);
  expect(changes('Run:\n\n```\na\nb\nc\n```', 'Run:\n\n```\nA\nb\nC\n```')).toEqual([
    ['```\na\nb\nc\n```', '```\nA\nb\nC\n```'],
  ]);
  expect(changes('Stop now. Go on then', '**Stop now. Go on** then')).toHaveLength(1);
});
