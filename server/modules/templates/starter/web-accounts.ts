import { tagged } from './entry';

export const WEB_ACCOUNTS = tagged('web', [
  {
    title: 'The second factor can be skipped',
    category: 'Authentication',
    cwe: 308,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N',
    checks: 'WSTG-ATHN-11 WSTG-ATHN-04 WSTG-ATHN-10',
    description:
      '{{asset}} treats a session as signed in once the password is right. The page that asks for the second factor can be passed by requesting other addresses directly.',
    impact: 'A phished or reused password is enough to take over an account, although its owner believes it protected.',
    steps: [
      'After the password, issue a credential that is good only for the second step.',
      'Enforce this in one place for every route, older and mobile interfaces included.',
    ],
  },
  {
    title: 'Password reset tokens can be guessed or reused',
    category: 'Authentication',
    cwe: 640,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'WSTG-ATHN-09 WSTG-ATHN-08',
    description:
      'The tokens that {{asset}} issues to reset a password are short, predictable or still valid after use.',
    impact:
      'An attacker who guesses a token, or finds an old one in a mailbox or log, can set a new password for that account.',
    steps: [
      'Make each token from at least 128 random bits, and store only its hash.',
      'Let it work once, for less than an hour, and end the account’s sessions when it is used.',
    ],
  },
  {
    title: 'Weak passwords are accepted',
    category: 'Authentication',
    cwe: 521,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:L/A:N',
    checks: 'WSTG-ATHN-07',
    description: '{{asset}} lets users choose passwords that are short or that stand in public lists of breached ones.',
    impact:
      'An attacker who tries a few common passwords against many accounts is likely to get into some, without setting off a lockout.',
    steps: [
      'Require a length that fits whether there is a second factor, and allow long phrases.',
      'Refuse passwords that are known from breaches or that contain the service’s name.',
      'Offer passkeys or a second factor.',
    ],
  },
  {
    title: 'Account details change without a fresh sign-in',
    category: 'Authentication',
    cwe: 620,
    metrics: 'AV:N/AC:H/PR:L/UI:R/S:U/C:H/I:H/A:N',
    checks: 'WSTG-ATHN-09',
    description:
      '{{asset}} lets a signed-in user change their password, mail address or second factor without proving again who they are.',
    impact:
      'Brief use of someone’s session, such as at an unlocked desk or through script, becomes lasting control of their account.',
    steps: [
      'Ask for the present password or factor before each of these changes.',
      'Tell the old address of every change, and end the account’s other sessions.',
    ],
  },
  {
    title: 'Session fixation',
    category: 'Session management',
    cwe: 384,
    metrics: 'AV:N/AC:H/PR:N/UI:R/S:U/C:H/I:H/A:N',
    checks: 'WSTG-SESS-03 WSTG-SESS-01',
    rules: 'zap:40013',
    description: '{{asset}} keeps the same session identifier when a visitor signs in.',
    impact:
      'An attacker who plants an identifier in someone’s browser, for example from a sibling domain, shares their session once they sign in.',
    steps: ['Issue a new identifier at sign-in and at each change of rights.', 'Give the cookie the `__Host-` prefix.'],
  },
  {
    title: 'Secrets are sent in addresses',
    category: 'Session management',
    cwe: 598,
    metrics: 'AV:N/AC:H/PR:N/UI:R/S:U/C:H/I:N/A:N',
    checks: 'WSTG-SESS-04',
    rules: 'zap:3 zap:10024 burp:5244672',
    description: '{{asset}} puts session tokens or other secrets in the address of its requests.',
    impact:
      'Addresses are kept in browser histories and in the logs of servers, proxies and analytics. Whoever reads those can use the secret.',
    steps: ['Send secrets in a cookie, a header or the body.', 'Revoke the tokens that have been logged.'],
  },
  {
    title: 'OAuth redirect addresses are not matched exactly',
    category: 'Authentication',
    cwe: 601,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:H/I:H/A:N',
    checks: 'WSTG-ATHZ-05',
    description: 'The authorization server at {{asset}} accepts a `redirect_uri` that only resembles a registered one.',
    impact:
      'A crafted link sends the victim’s authorization code to the attacker, who can exchange it and use the account.',
    steps: [
      'Compare the address with the registered ones as whole strings.',
      'Require PKCE of every client, and switch off the implicit grant.',
    ],
  },
  {
    title: 'A limit can be passed with simultaneous requests',
    category: 'Business logic',
    cwe: 367,
    metrics: 'AV:N/AC:H/PR:L/UI:N/S:U/C:N/I:H/A:N',
    checks: 'WSTG-BUSL-05 WSTG-BUSL-04 API6:2023',
    description:
      '{{asset}} checks a limit and records its use in separate steps. Requests that arrive together all pass the check before any is recorded.',
    impact: 'A user can redeem a voucher, spend a balance or try a code several times where once is allowed.',
    steps: [
      'Check and record in one transaction, with a row lock or a conditional update.',
      'Back the rule with a unique constraint in the database.',
    ],
  },
  {
    title: 'Prices are taken from the client',
    category: 'Business logic',
    cwe: 602,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:N/I:H/A:N',
    checks: 'WSTG-BUSL-10 WSTG-BUSL-01 WSTG-BUSL-03',
    description:
      '{{asset}} trusts the price, quantity or discount in a request, and does not work it out again from its own records.',
    impact: 'A buyer can set what they pay, and with negative values may be credited money.',
    steps: [
      'Accept only item identifiers and positive quantities, and compute every amount on the server.',
      'Before fulfilling an order, compare it with the amount that the payment provider confirms.',
    ],
  },
  {
    title: 'Steps of a process can be skipped',
    category: 'Business logic',
    cwe: 841,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:N/I:H/A:N',
    checks: 'WSTG-BUSL-06 WSTG-BUSL-02',
    description:
      '{{asset}} relies on its pages to lead users through a process in order. A later step succeeds when it is called directly.',
    impact: 'A user can get the outcome without the payment, approval or verification that should come first.',
    steps: ['Keep the state of each process on the server, and allow each step only from the state before it.'],
  },
  {
    title: 'Source code or backups can be downloaded',
    category: 'Information disclosure',
    cwe: 538,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N',
    checks: 'WSTG-CONF-04 WSTG-CONF-03 WSTG-INFO-05',
    rules: 'zap:10095 zap:40034 zap:40035 nuclei:git-config',
    description:
      '{{asset}} serves files that are not meant for visitors, such as a version control folder, a settings file or an archive.',
    impact: 'These show how the application works, and often hold passwords and keys that are still valid.',
    steps: [
      'Remove the files, and deploy only the output of a build.',
      'Replace every secret that they held, in their history too.',
      'Search the access logs for earlier downloads.',
    ],
  },
  {
    title: 'Directories can be listed',
    category: 'Information disclosure',
    cwe: 548,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:N/A:N',
    checks: 'WSTG-CONF-02',
    rules: 'zap:0 zap:10033 burp:6291712',
    description: 'The web server at {{asset}} lists the files of a directory that has no index page.',
    impact: 'Files that nothing links to are easy to find, and some may not be meant for the public.',
    steps: ['Switch listing off for the whole server, and move private files out of the web root.'],
  },
  {
    title: 'Administrative or debugging interface is exposed',
    category: 'Configuration',
    cwe: 749,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:L/A:N',
    checks: 'WSTG-CONF-05 WSTG-CONF-02 API9:2023',
    rules: 'zap:40042 burp:1050624',
    description:
      'A console for administration, monitoring or debugging on {{asset}} can be reached by anyone who knows its address.',
    impact: 'Such interfaces show settings, memory and secrets, and often offer a way to change them or to run code.',
    steps: [
      'Remove it from production, or serve it only on a management network.',
      'Put it behind the organization’s sign-on, with a second factor.',
    ],
  },
  {
    title: 'Components have known vulnerabilities',
    category: 'Patching',
    cwe: 1395,
    metrics: 'AV:N/AC:H/PR:N/UI:R/S:U/C:L/I:L/A:N',
    checks: 'WSTG-INFO-08 WSTG-INFO-09 MASVS-CODE-3',
    rules: 'zap:10003 burp:5243008',
    description: '{{asset}} uses versions of libraries for which weaknesses have been published.',
    impact:
      'Whether one can be used depends on which functions the application calls, and that can change with any release.',
    steps: [
      'Update the listed components, and remove those that are unused.',
      'Check dependencies against advisories in each build.',
    ],
  },
  {
    title: 'Subdomain can be taken over',
    category: 'Configuration',
    cwe: 672,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N',
    checks: 'WSTG-CONF-10 T1584.001',
    description:
      'The DNS record of {{asset}} points at a hosted resource that no longer exists, and whose name anyone can register.',
    impact:
      'An attacker can serve their own pages under {{customer}}’s name with a valid certificate, and receive cookies that are set for the parent domain.',
    steps: ['Delete the record, or claim the resource again.', 'When retiring a service, remove its DNS record first.'],
  },
  {
    title: 'GraphQL queries have no cost limit',
    category: 'Availability',
    cwe: 770,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H',
    checks: 'WSTG-APIT-99 API4:2023',
    description:
      'The GraphQL endpoint at {{asset}} runs queries of any depth, and any number of aliased or batched operations in one request.',
    impact:
      'One small request can occupy the server for minutes, or try thousands of codes while counting once against a rate limit.',
    steps: [
      'Limit depth, aliases, batch size and page size, and give each query a time limit.',
      'Count sensitive operations singly, not by request.',
    ],
  },
]);
