import { t } from '@contract/i18n';
import { escapeRegExp } from '@contract/prose';
import { SECRET_SHAPES } from '../../platform/secret-shapes';
import { checkAt, type Rule } from './report';

const MASKED = /\*{3}|x{4}|•|…|\.{3}|redacted|removed|masked|example|^[<[{$%]/i;
const PLAIN_WORD = /^[A-Z]?[a-z-]+[.:]?$/;
const SHOWN_CHARACTERS = 3;
const MOST_PER_TEXT = 10;

const MASK = '••••••••';
const KEY_BODY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----\s+)[A-Za-z0-9+/=\s\\]*[A-Za-z0-9+/=]/g;

/** Each secret, with what it looks like. */
function secretsIn(markdown: string): Map<string, string> {
  const source = markdown.replace(/\\(?=[_*[<&~])/g, '');
  const found = new Map<string, string>();
  for (const [kind, shape] of SECRET_SHAPES) {
    for (const match of source.matchAll(shape)) {
      const secret = match.at(-1) ?? '';
      // "Password: required" is a sentence, where `password=letmein` is not.
      const isSentence = PLAIN_WORD.test(secret) && /: +[^"'`]*$/.test(match[0]);
      const isMasked = MASKED.test(secret) || /^(…|\.{3})/.test(source.substr(match.index + match[0].length, 3));
      if (!isMasked && !isSentence && !found.has(secret) && found.size < MOST_PER_TEXT) found.set(secret, kind);
    }
  }
  return found;
}

/** Masks each secret that starts like this, wherever it stands in the text. A private key is masked to its end. */
export function maskSecrets(markdown: string, start: string): string {
  let masked = markdown;
  for (const [secret, kind] of secretsIn(markdown)) {
    if (!secret.startsWith(start)) continue;
    // What closes a sentence or a stretch of bold is not part of it.
    const bare = secret.replace(/(?<=.{6})[.*)]{1,20}$/, '');
    const spelled = new RegExp([...bare].map(escapeRegExp).join('\\\\?'), 'g');
    masked = kind === t('a private key') ? masked.replace(KEY_BODY, `$1${MASK}`) : masked.replace(spelled, MASK);
  }
  return masked;
}

export const secrets: Rule = ({ texts }) =>
  texts.flatMap((text) =>
    [...secretsIn(text.markdown)].map(([secret, kind]) => {
      const problem = t('what starts with “{secret}” looks like {kind}. Mask it.', {
        secret: secret.slice(0, SHOWN_CHARACTERS),
        kind,
      });
      return checkAt(text, 'secret', problem, secret.slice(0, SHOWN_CHARACTERS));
    }),
  );
