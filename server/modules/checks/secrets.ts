import { SECRET_SHAPES } from '../../platform/secret-shapes';
import { checkAt, type Rule } from './report';

const MASKED = /\*{3}|x{4}|•|…|\.{3}|redacted|removed|masked|example|^[<[{$%]/i;
const PLAIN_WORD = /^[A-Z]?[a-z-]+[.:]?$/;
const SHOWN_CHARACTERS = 3;
const MOST_PER_TEXT = 10;

export const secrets: Rule = ({ texts }) =>
  texts.flatMap((text) => {
    const source = text.markdown.replace(/\\(?=[_*[<&~])/g, '');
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
    return [...found].map(([secret, kind]) => {
      const problem = `what starts with “${secret.slice(0, SHOWN_CHARACTERS)}” looks like ${kind}. Mask it.`;
      return checkAt(text, 'secret', problem, secret.slice(0, SHOWN_CHARACTERS));
    });
  });
