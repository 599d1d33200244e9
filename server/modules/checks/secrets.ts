import { checkAt, type Rule } from './report';

/** The last group, or else the whole match, is the secret. */
const SHAPES: [string, RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----\s+([A-Za-z0-9+/]{40,})/g],
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  ['a Google API key', /\bAIza[\w-]{35}\b/g],
  ['an access token', /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_live_|sk-|npm_)[\w-]{20,255}/g],
  ['a signed web token', /(?<![\w-])eyJ[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.([\w-]{20,})/g],
  ['an authorization header', /\bAuthorization: {0,3}(?:Bearer|Basic|Token) ([\w+/=~-]{12,})(?![\w+/=~.-])/gi],
  ['a session cookie', /\b\w{0,20}(?:session|sessid|sessionid|_sid)=([\w%+/-]{20,})/gi],
  ['a password in an address', /:\/\/[^\s:/@]{1,100}:([^\s/@]{4,200})@/g],
  [
    'a password or key',
    /(?:password|passwd|pwd|secret|api[_-]?key|access[_-]?key|token)["']? {0,2}[:=] {0,2}["'`]?([^\s"'`&,;]{6,})/gi,
  ],
  ['a password', /\bpassword (?:is|was) ["'`“]?(?=\S{0,60}\d)([^\s"'`”,;]{6,})/gi],
];
const MASKED = /\*{3}|x{4}|•|…|\.{3}|redacted|removed|masked|example|^[<[{$%]/i;
const PLAIN_WORD = /^[A-Z]?[a-z-]+[.:]?$/;
const SHOWN_CHARACTERS = 3;
const MOST_PER_TEXT = 10;

export const secrets: Rule = ({ texts }) =>
  texts.flatMap((text) => {
    const source = text.markdown.replace(/\\(?=[_*[<&~])/g, '');
    const found = new Map<string, string>();
    for (const [kind, shape] of SHAPES) {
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
