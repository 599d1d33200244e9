import { expect, test } from 'vitest';
import { byName } from '../../src/ui/byName';

const ALL = [
  { label: 'Days to pay', within: ['Rules'], to: '' },
  { label: 'Two-person rule', within: ['Rules'], to: '' },
  { label: 'Rules', within: [], to: '' },
  { label: 'Sécurité', within: [], to: '' },
];

test.each([
  ['rule', ['Rules', 'Two-person rule']],
  ['pay  days', ['Days to pay']],
  ['rules pay', ['Days to pay']],
  ['two person', ['Two-person rule']],
  ['SECU', ['Sécurité']],
  ['pay person', []],
])('“%s” finds %j', (typed, labels) => {
  expect(byName(ALL, typed).map(({ label }) => label)).toEqual(labels);
});
