import { expect, test } from 'vitest';
import { parseTarget, splitTargets } from '@contract/addresses';
import { scoreCvss } from '@contract/cvss';
import { Email } from '@contract/schemas/common';
import { areScores, dateOrderOf, datesIn, isBlank, readCwes, readNumber, readSeverity } from '@contract/typed-values';

test.each([
  ['Very High', 'critical'],
  ['4 - High', 'high'],
  ['Critical (9.8)', 'critical'],
  ['Med', 'medium'],
  ['Hoch', 'high'],
  ['7,5', 'high'],
  ['9', 'critical'],
  ['P1', undefined],
  ['High (Medium)', undefined],
  ['5', undefined],
])('the severity of “%s” is %s', (typed, severity) => {
  expect(readSeverity(typed)).toBe(severity);
});

test('a whole number is a score only among scores', () => {
  expect([areScores(['1', '3', '5']), areScores(['5', '7.5', 'N/A'])]).toEqual([false, true]);
  expect(readSeverity('5', true)).toBe('medium');
});

test.each([
  '20250314',
  'Friday, March 14, 2025',
  '14 März 2025',
  '14th of March 2025',
  '14.03.25',
  '3/14/2025 2:05 PM',
  '45730',
])('“%s” is 14 March 2025', (typed) => {
  expect(datesIn(typed)).toEqual(['2025-03-14']);
});

test('a date that could be two is both, until its column settles it', () => {
  expect(datesIn('01/02/2025')).toEqual(['2025-02-01', '2025-01-02']);
  expect(datesIn('01/02/2025', dateOrderOf(['01/02/2025', '13/02/2025']))).toEqual(['2025-02-01']);
  expect(dateOrderOf(['13/02/2025', '02/13/2025'])).toBeUndefined();
});

test('other values', () => {
  expect(['N/A', '-', ' ', 'None of them'].map(isBlank)).toEqual([true, true, true, false]);
  expect(['7,5', '1,234'].map(readNumber)).toEqual([7.5, undefined]);
  expect(readCwes('CWE-79: Cross-site scripting (stored 2), CWE 89')).toEqual([79, 89]);
  expect(['1,104', '1.104', '1\u202f104', '79,200'].map(readCwes)).toEqual([[1104], [1104], [1104], [79, 200]]);
  expect(Email.parse('Sample Person <Sample@example.com>').toLowerCase()).toBe('sample@example.com');
  for (const prefix of ['CVSS:3.0/', ''])
    expect(scoreCvss(`${prefix}AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H`)).toMatchObject({ score: 9.8 });
});

test.each([
  ['192.0.2.10 - 192.0.2.20', '192.0.2.10-192.0.2.20'],
  ['192.0.2.0/255.255.255.0', '192.0.2.0/24'],
  ['192.0.2.0 /24', '192.0.2.0/24'],
  ['192.0.2.*', '192.0.2.0/24'],
])('“%s” is the same target as %s', (typed, clean) => {
  expect(parseTarget(typed)).toEqual({ type: 'network', address: parseTarget(clean)!.address });
});

test('a scope pasted from a mail', () => {
  expect(splitTargets('- app.example.com (staging)\n* 192.0.2.1, 192.0.2.2\n')).toEqual([
    'app.example.com',
    '192.0.2.1',
    '192.0.2.2',
  ]);
});
