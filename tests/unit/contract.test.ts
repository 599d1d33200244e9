import { readFileSync } from 'node:fs';
import { codeBlock } from '@contract/code-block';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTarget } from '@contract/addresses';
import { scoreCvss } from '@contract/cvss';
import { addMonths, addWorkingDays, dateIn, instantIn } from '@contract/dates';
import { escapeMarkdown, parseMarkdown } from '@contract/markdown';
import { seeded } from '../support/fuzz';
import { hasSamples, NO_SAMPLES, samplePath } from '../support/samples';

test('every public CVSS vector gives its listed score', ({ skip }) => {
  skip(!hasSamples, NO_SAMPLES);
  const vectors = JSON.parse(readFileSync(samplePath('cvss/vectors.json'), 'utf8'));
  expect(vectors).toHaveLength(300);
  for (const { vector, score, severity } of vectors)
    expect(scoreCvss(vector), vector).toMatchObject({ score, severity });
});

test.each([
  ['AV:N/AC:L', 'lacks PR, UI, S, C, I, and A.'],
  ['CVSS:5.0/AV:N/AC:L', 'Start the vector with'],
  ['CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N', 'lacks A.'],
  ['CVSS:3.1/AV:N/AV:L', 'AV appears twice'],
  ['CVSS:4.0/ZZ:N', 'no metric ZZ'],
])('the vector %s is refused with its fault', (vector, problem) => {
  expect(scoreCvss(vector)).toEqual({ problem: expect.stringContaining(problem) });
});

test.each([
  ['WWW.Example.COM.', 'www.example.com'],
  ['bücher.example', 'xn--bcher-kva.example'],
  ['[2001:DB8:0:0::1]', '2001:db8::1'],
  ['192.0.2.77/24', '192.0.2.0/24'],
  ['192.0.2.10-20', '192.0.2.10-192.0.2.20'],
  ['HTTPS://Example.com:443/', 'https://example.com'],
  ['192.0.2.256', undefined],
  ['-oN', undefined],
  ['javascript:alert(1)', undefined],
])('the target %s is spelled %s', (typed, address) => {
  expect(parseTarget(typed)?.address).toBe(address);
});

test('dates keep to month ends, weekends and clock changes', () => {
  expect(addMonths('2028-01-31', 1)).toBe('2028-02-29');
  expect(addWorkingDays('2026-12-24', 3)).toBe('2026-12-29');
  expect(instantIn('Europe/London', '2026-03-29', 17)).toBe('2026-03-29T16:00:00.000Z');
  expect(dateIn('Pacific/Kiritimati', '2026-01-01T10:00:00.000Z')).toBe('2026-01-02');
});

const hostile = fc.string({ unit: fc.constantFrom(...'ab1 `*_[]()<>&#|~!\\-+=.:;{}$'), minLength: 1 });
const textOf = (node: any): string => (node.type === 'text' ? node.value : node.children.map(textOf).join(''));

test('escaped text and code blocks read back exactly', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      expect(textOf(parseMarkdown(escapeMarkdown(text)))).toBe(text.trim());
      expect(parseMarkdown(codeBlock(text)).children).toMatchObject([{ type: 'code', value: text }]);
    }),
    seeded(1, 500),
  );
});
