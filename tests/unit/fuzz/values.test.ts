import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locationOf, parseTarget, rangeOf, splitTargets } from '@contract/addresses';
import { scoreCvss } from '@contract/cvss';
import { readCodeNotes, splitAtMarks } from '@contract/markdown-conventions';
import { CalendarDate } from '@contract/schemas/common';
import { SEVERITIES } from '@contract/severity';
import { datesIn, readCwes, readNumber, readSeverity } from '@contract/typed-values';
import { commandWithoutSecrets } from '@server/platform/secret-shapes';
import { fuzz, soupOf } from '../../support/fuzz';

test('an address has one spelling, which reads as itself', () => {
  const parts = [
    '10.0.0.1',
    '010.000.000.001',
    '10.0',
    '.*',
    '.',
    '-',
    ' - ',
    '/',
    '/24',
    '/0',
    '/33',
    '255.255.0.0',
    '20',
    ':',
  ];
  const more = [
    '::1',
    'fe80::',
    '%eth0',
    '[',
    ']',
    ':443',
    'https://',
    'a.example',
    'Bücher',
    '*.',
    '@',
    '?',
    '#',
    ' ',
    ',',
    '\n',
  ];
  return fuzz(1500, soupOf([...parts, ...more], 5), (typed) => {
    for (const each of [typed, ...splitTargets(typed)]) {
      for (const target of [parseTarget(each), locationOf(each)?.target]) {
        if (!target) continue;
        expect(parseTarget(target.address)?.address).toBe(target.address);
        expect(rangeOf(target.address)?.length ?? 2).toBe(2);
      }
    }
  });
});

test('a typed value gives a valid one, or nothing', () => {
  const parts = [
    '0',
    '1',
    '13',
    '31',
    '2024',
    '99999',
    '-',
    '/',
    '.',
    ',',
    ' ',
    'e',
    'T10:00',
    'March',
    'CWE-',
    'High',
    '５',
    '\n',
  ];
  return fuzz(1500, soupOf(parts, 6), (typed) => {
    expect(CalendarDate.array().safeParse(datesIn(typed)).success).toBe(true);
    expect([...SEVERITIES, undefined]).toContain(readSeverity(typed));
    expect(readNumber(typed)).not.toBeNaN();
    expect(readCwes(typed).every((cwe) => Number.isInteger(cwe) && cwe > 0)).toBe(true);
  });
});

test('a damaged CVSS vector gives a score that its tidied spelling gives too, or a reason', () => {
  const vectors = fc.constantFrom(
    'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H',
    'CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N',
  );
  const piece = soupOf(['/', ':', 'X', 'N', 'h', ' ', '/E:P', '/AV:L', '/constructor:name', '(', '2.0'], 3);
  return fuzz(400, fc.tuple(vectors, fc.nat(70), fc.nat(5), piece), ([vector, at, length, text]) => {
    const result: any = scoreCvss(vector.slice(0, at) + text + vector.slice(at + length));
    if ('problem' in result) return expect(result.problem).toMatch(/\w/);
    expect(result.score >= 0 && result.score <= 10).toBe(true);
    expect(scoreCvss(result.vector)).toEqual(result);
  });
});

test('no notes on a fence change its code', () =>
  fuzz(
    500,
    fc.tuple(
      soupOf(['mark=', '1', '2', '0', '99', ':', '-', ',', ' ', 'caption="', '"'], 10),
      soupOf(['a', '\n', '\r\n', '😀'], 8),
    ),
    ([meta, code]) => {
      const pieces = splitAtMarks(code, readCodeNotes(meta, code).marks);
      expect([pieces.join(''), pieces.every((piece) => piece.isWellFormed())]).toEqual([code, true]);
    },
  ));

test('a password is hidden in a command, whatever stands round it', () => {
  const around = soupOf(['tool', ' ', '-p', '-u', ' a:b', '=', '/', '@', '$&', 'token=', '\\'], 6);
  return fuzz(500, fc.tuple(around, around), ([before, after]) =>
    expect(commandWithoutSecrets(`${before} --password Tr0ub4dor ${after}`)).not.toContain('Tr0ub4dor'),
  );
});

test('a secret that repeats its own name is hidden, and the name stays', () => {
  expect(commandWithoutSecrets('curl -d password=password')).toBe('curl -d password=[hidden]');
});
