import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrastOnWhite, readableOnWhite } from '@contract/color';
import { readPastedList } from '../../src/resources/users/pasted-list';

test('a pasted list is read as mail programs and spreadsheets copy it', () => {
  const pasted =
    '"Lee, Ann" <Ann@Example.com>; Bo Ek <bo@example.com>\r\ncy.de@example.com\n\ndi@example.com\tDi Fox\nann@example.com\nno address';
  expect(readPastedList(pasted)).toEqual({
    invitees: [
      { name: 'Lee Ann', email: 'ann@example.com' },
      { name: 'Bo Ek', email: 'bo@example.com' },
      { name: 'Cy De', email: 'cy.de@example.com' },
      { name: 'Di Fox', email: 'di@example.com' },
    ],
    unread: ['no address'],
  });
});

test('any brand color is made readable on white, and one that already is stays as it is', () => {
  expect(contrastOnWhite('#767676')).toBeCloseTo(4.54, 2);
  expect(readableOnWhite('#767676')).toBe('#767676');
  const colors = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);
  fc.assert(
    fc.property(colors, (color) => contrastOnWhite(readableOnWhite(color)) >= 4.5),
    { seed: 1 },
  );
});
