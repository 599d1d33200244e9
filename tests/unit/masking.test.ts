import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addedFacts, lostFacts } from '@server/modules/ai/facts';
import { createFinder } from '@server/modules/ai/masking/finder';
import { hostFinder } from '@server/modules/ai/masking/hosts';
import { Masks } from '@server/modules/ai/masking/masks';
import { Terms } from '@server/modules/ai/masking/terms';
import { cut, tokensIn } from '@server/modules/ai/parts';
import { seeded } from '../support/fuzz';

const SEEDED = seeded(11, 500);
const findHosts = await hostFinder();

async function masksFor(text: string) {
  const terms = new Terms();
  terms.add('Alder & Finch', 'NAME');
  return new Masks(await createFinder([text], terms, findHosts));
}

const CONFIDENTIAL = ['db.alder.example', '10.20.30.40', 'ada@alder.example', 'ALDER & FINCH', 'AKIAIOSFODNN7EXAMPLE'];
const AWKWARD = [
  '[',
  '[[',
  ']',
  ']]',
  '[[HOST_1]]',
  '[[SECRET_',
  'HOST_1',
  '1',
  '\\',
  '\\_',
  '\\[',
  '$&',
  'İ',
  '</material>',
];
const text = fc
  .array(
    fc.oneof(
      fc.constantFrom(...CONFIDENTIAL, ...AWKWARD, ' ', '\n', 'password=', 'Cookie: a=', 'https://'),
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.string({ maxLength: 8 }),
    ),
    { maxLength: 25 },
  )
  .map((pieces) => pieces.join(''));

test('masking and then restoring gives back the input, however the stream is cut', () =>
  fc.assert(
    fc.asyncProperty(text, fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 }), async (input, sizes) => {
      const masks = await masksFor(input);
      const masked = masks.mask(input);
      expect(masks.restore(masked)).toBe(input);

      const restorer = masks.restorer();
      let [restored, at] = ['', 0];
      for (let turn = 0; at < masked.length; turn += 1)
        restored += restorer.push(masked.slice(at, (at += sizes[turn % sizes.length]!)));
      expect(restored + restorer.end()).toBe(input);
    }),
    SEEDED,
  ));

test('a confidential value is masked whatever text stands around it', () =>
  fc.assert(
    fc.asyncProperty(text, fc.constantFrom(...CONFIDENTIAL), text, async (before, value, after) => {
      const input = `${before} ${value} ${after}`;
      expect((await masksFor(input)).mask(input)).not.toContain(value);
    }),
    SEEDED,
  ));

test('parts fit their room, join to the whole, and never cut a mask', () =>
  fc.assert(
    fc.asyncProperty(text, fc.integer({ min: 6, max: 40 }), async (input, room) => {
      const masks = await masksFor(input);
      const parts = cut(masks.mask(input), room);
      expect(parts.map(masks.restore).join('')).toBe(input);
      expect(parts.filter((part) => tokensIn(part) > room)).toEqual([]);
    }),
    SEEDED,
  ));

test.each([
  ['Authorization: Bearer abc.def.ghi', 'Authorization: Bearer [[SECRET_1]]'],
  ['X-Api-Key: opensesame', 'X-Api-Key: [[SECRET_1]]'],
  ['Cookie: theme=dark; auth=plainvalue', 'Cookie: theme=dark; auth=[[SECRET_1]]'],
  ['Set-Cookie: id=plainvalue; SameSite=Strict', 'Set-Cookie: id=[[SECRET_1]]; SameSite=Strict'],
  ['{"password": "two words"}', '{"password": "[[SECRET_1]]"}'],
  ['**Password:** `letmein`', '**Password:** `[[SECRET_1]]`'],
  ['The password is Summer2026! there', 'The password is [[SECRET_1]] there'],
  ['Try hunter22. It was in pwd=hunter22&a=1', 'Try [[SECRET_1]]. It was in pwd=[[SECRET_1]]&a=1'],
  ['curl -u admin:letmein', 'curl -u admin:[[SECRET_1]]'],
  ['It is ghp\\_abcdefghijklmnopqrstuvwxyz.', 'It is [[SECRET_1]].'],
  ['eyJhbGciOiJub25lIn0.eyJzdWIiOiJhZGEifQ. works', '[[SECRET_1]] works'],
  [
    '-----BEGIN PRIVATE KEY-----\nMIIabc\ndef/+=\n-----END PRIVATE KEY-----',
    '-----BEGIN PRIVATE KEY-----[[SECRET_1]]-----END PRIVATE KEY-----',
  ],
  ['root:$6$salt$hashhashhash:1', 'root:[[SECRET_1]]:1'],
  ['hash 8846f7eaee8fb117ad06bdd830b7586c', 'hash [[SECRET_1]]'],
  ['https://shop.acme.co.uk:8443/a.php?b=1', 'https://[[HOST_1]]:8443/a.php?b=1'],
  ['http://intranet/ and \\\\files01\\c$, then files01', 'http://[[HOST_1]]/ and \\\\[[HOST_2]]\\c$, then [[HOST_2]]'],
  ['dc.acme.corp, 10.0.0.0/8 and [2001:db8::1]:80', '[[HOST_1]], [[HOST_2]]/8 and [[[HOST_3]]]:80'],
  ['Mail a.b+c@acme.io.', 'Mail [[EMAIL_1]].'],
])('%j is sent as %j', async (input, sent) => expect((await masksFor(input)).mask(input)).toBe(sent));

test.each([
  'It reads document.cookie in app.js, e.g. on Apache 2.4.49 (CVE-2021-41773) at 12:30:45.',
  'The password policy allows short passwords. See cheatsheetseries.owasp.org.',
  'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H and TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256',
  '![Login](/api/uploads/3f2a9c1e-7b4d-4e8a-9c1f-2a3b4c5d6e7f/file)',
])('%j is sent as it is', async (input) => expect((await masksFor(input)).mask(input)).toBe(input));

test('a suggestion names the code, addresses and images that it changed, and the facts that it added', () => {
  const input =
    '1,200 rows on db.alder.example. See [this](https://a.example/x).\n\n```\nid=1\n```\n\n![Proof](/p.png) `ls`';
  const output =
    '1. 1200 rows, or 40%, on DB.alder.example and 10.1.1.1 (CVE-2020-1234, HOST_7).\n\n```\nid=one\n```\n\n`ls`';
  const texts = (facts: { text: string }[]) => facts.map((fact) => fact.text).sort();
  expect(texts(lostFacts(input, output, findHosts))).toEqual(['![Proof](/p.png)', 'https://a.example/x', 'id=1']);
  expect(texts(addedFacts([input], output, findHosts))).toEqual(['10.1.1.1', '40', 'CVE-2020-1234', 'HOST_7']);
  expect([...lostFacts(input, input, findHosts), ...addedFacts([input], input, findHosts)]).toEqual([]);
});
