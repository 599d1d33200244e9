import { localized, t } from '@contract/i18n';

/** The last group, or else the whole match, is the secret. */
export const SECRET_SHAPES = localized((): [string, RegExp][] => [
  [t('a private key'), /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----\s+([A-Za-z0-9+/]{40,})/g],
  [t('an AWS access key'), /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  [t('a Google API key'), /\bAIza[\w-]{35}\b/g],
  [t('an access token'), /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_live_|sk-|npm_)[\w-]{20,255}/g],
  [t('a signed web token'), /(?<![\w-])eyJ[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.([\w-]{20,})/g],
  [t('an authorization header'), /\bAuthorization: {0,3}(?:Bearer|Basic|Token) ([\w+/=~-]{12,})(?![\w+/=~.-])/gi],
  [t('a session cookie'), /\b\w{0,20}(?:session|sessid|sessionid|_sid)=([\w%+/-]{20,})/gi],
  [t('a password in an address'), /:\/\/[^\s:/@]{1,100}:([^\s/@]{4,200})@/g],
  [
    t('a password or key'),
    /(?:password|passwd|pwd|secret|api[_-]?key|access[_-]?key|token)["']? {0,2}[:=] {0,2}["'`]?([^\s"'`&,;]{6,})/gi,
  ],
  [t('a password'), /\bpassword (?:is|was) ["'`“]?(?=\S{0,60}\d)([^\s"'`”,;]{6,})/gi],
]);

const VALUE = String.raw`("[^"]*"|'[^']*'|\S+)`;

const NAMED_OPTION = new RegExp(
  String.raw`(?<=\s--?(?:pass(?:word|wd)?|pw|hashes|nthash|aesKey|token|api-?key|secret|cookie|auth)[ =])${VALUE}`,
  'gi',
);

/** How else tools take a password or a hash. After `-p`, a list of ports is none. */
const COMMAND_SHAPES = [
  new RegExp(String.raw`(?<=\s-p ?)(?![\d,TU:-]+(?:\s|$))(?<=\s-p |mysql\s.{0,200}-p)${VALUE}`, 'g'),
  /(?<=\s(?:-u|-U|--user) ['"]?[^\s:%]{1,100}[:%])([^\s'"]+)/g,
  /(?<=\s['"]?[\w.-]{1,100}\/[\w.$-]{1,100}:)(\S{1,200}?)(?=@[^\s@]+(?:\s|$)|['"]?(?:\s|$))/g,
  /\b([0-9a-f]{32})\b/gi,
];

const mask = (text: string, shapes: RegExp[]): string =>
  shapes.reduce(
    (masked, shape) =>
      masked.replace(shape, (whole, secret: unknown) => {
        if (typeof secret !== 'string') return '[hidden]';
        // The last place, since the secret may also stand in its name, as in `password=password`.
        const at = whole.lastIndexOf(secret);
        return `${whole.slice(0, at)}[hidden]${whole.slice(at + secret.length)}`;
      }),
    text,
  );

export const withoutSecrets = (text: string): string =>
  mask(
    text,
    SECRET_SHAPES.map(([, shape]) => shape),
  );

/** Named options come first, or the name could be taken for the secret of what stands before it. */
export const commandWithoutSecrets = (command: string): string =>
  mask(withoutSecrets(mask(command, [NAMED_OPTION])), COMMAND_SHAPES);
