import { SECRET_SHAPES } from '../../../platform/secret-shapes';
import type { Found } from './masks';

/** Wider than the proofreading check can afford to be, since a needless mask costs little. The group is the secret. */
const FURTHER_SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----([\w+/=:,.\s\\>-]+?)(?=-----|[^\w+/=:,.\s\\>-]|$)/g,
  /(?<![\w-])eyJ[\w-]{8,}(?:\.[\w-]*){0,4}/g,
  /\b(?:Authorization|X-[\w-]{0,30}(?:Key|Token|Auth|Secret)[\w-]{0,20})["']?: {0,3}["']?(?:(?:Bearer|Basic|Token|NTLM|Negotiate) )?([^\s"'`]{4,})/gi,
  /\bBearer ([\w+/=~.-]{12,})/g,
  /(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|(?:api|access|private|secret)[_-]?key)\\?["']? {0,2}(?:=>|[:=]) {0,2}\\?["'`]([^"'`\n]{1,200})["'`]/gi,
  /(?:pass(?:word|wd|phrase)?|pwd|secret|token|\bpw|\bpin|\bsid|\bsig|[_?&-]key)=([^\s"'`&]+)/gi,
  /\bpass(?:word|wd|phrase)?\*{0,2}(?::| is| was| of)?\*{0,2} {1,2}[`"“]([^`"”\n]{1,200})[`"”]/gi,
  /\bpass(?:word|wd|phrase)?\*{0,2}(?::| is| was| of)?\*{0,2} {1,2}(?=\S{0,60}[\d!@#$%])([^\s`"]{3,200}[^\s`".,;:)])/gi,
  /<(?:\w{1,20}:)?(?:password|secret|token|apikey)>([^<]{1,500})</gi,
  /(?:\s-u|--user)[ =]["']?[^\s:"']{1,100}:([^\s"']+)/g,
  /--password[ =]["']?([^\s"']+)/g,
  // A password's hash, as crypt and its successors write it.
  /\$(?:\d[abxy]?|y|apr1|argon2\w{1,2}|krb5\w{1,10})\$[^\s:"'`]{8,}/g,
];
const SHAPES = [...SECRET_SHAPES.map(([, shape]) => shape), ...FURTHER_SHAPES].map(
  (shape) => new RegExp(shape, `${shape.flags}d`),
);

const COOKIES = /\b(Set-)?Cookie: {0,3}([^\r\n]+)/dgi;
const COOKIE_VALUE = /=([^;\s'`]{6,})/g;
const LONG_RUN = /[A-Za-z0-9+_-]{20,}={0,2}/g;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Unlike words joined by hyphens, a random string changes between letters and digits again and again. */
const looksRandom = (run: string): boolean => !UUID.test(run) && (run.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 3;

export function findSecrets(text: string): Found[] {
  const found: Found[] = [];
  const add = (start: number, length: number): number => found.push({ kind: 'SECRET', start, end: start + length });
  for (const shape of SHAPES) {
    for (const match of text.matchAll(shape)) {
      const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
      add(start, end - start);
    }
  }
  for (const { 1: isSet, 2: line = '', indices } of text.matchAll(COOKIES)) {
    // A cookie's attributes are what a finding is often about.
    const pairs = isSet ? line.replace(/;.*/, '') : line;
    for (const { 1: value = '', index } of pairs.matchAll(COOKIE_VALUE))
      add((indices?.[2]?.[0] ?? 0) + index + 1, value.length);
  }
  for (const { 0: run, index } of text.matchAll(LONG_RUN)) if (looksRandom(run)) add(index, run.length);
  return found;
}
