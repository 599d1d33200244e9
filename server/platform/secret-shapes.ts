/** The last group, or else the whole match, is the secret. */
export const SECRET_SHAPES: [string, RegExp][] = [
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
