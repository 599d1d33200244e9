import { tagged } from './entry';

export const WEB_INPUT = tagged('web', [
  {
    title: 'DOM-based cross-site scripting',
    category: 'Injection',
    cwe: 79,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N',
    checks: 'WSTG-CLNT-01 WSTG-CLNT-02 WSTG-CLNT-03',
    rules: 'zap:40026 burp:2097936',
    description:
      'Script on {{asset}} reads a value that an attacker can set, such as part of the address, and writes it into the page as markup. The payload need never reach the server, so filters and logs there do not see it.',
    impact:
      'Whoever follows a crafted link runs the attacker’s script with their own session, and can be made to do anything that they may do.',
    steps: [
      'Write untrusted values with `textContent` or the framework’s own binding, never with `innerHTML` or `eval`.',
      'Where markup is needed, pass it through a maintained sanitizer.',
      'Enforce Trusted Types, so that a new unsafe write fails in testing.',
    ],
  },
  {
    title: 'Server-side template injection',
    category: 'Injection',
    cwe: 1336,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H',
    checks: 'WSTG-INPV-18',
    rules: 'zap:90035 zap:90036 burp:1052800',
    description:
      '{{asset}} joins user input into a template before it renders that template. Expressions in the input are evaluated on the server.',
    impact:
      'Template engines can reach the runtime’s objects, so this normally lets an attacker read secrets and run commands as the application.',
    steps: [
      'Keep templates fixed, and pass user input to them only as data.',
      'If users must write templates, use an engine without access to code, in a process that holds no secrets.',
    ],
  },
  {
    title: 'Code injection',
    category: 'Injection',
    cwe: 94,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H',
    checks: 'WSTG-INPV-11 WSTG-INPV-08',
    rules: 'zap:90019 burp:1052928',
    description: '{{asset}} hands user input to a function that evaluates it as program code or as an expression.',
    impact:
      'An attacker can run their own code with the application’s rights, and so read or change all that it can reach.',
    steps: [
      'Remove the evaluation. Parse the input as data, or choose among fixed operations by name.',
      'Run the application under an account with as few rights as it needs.',
    ],
  },
  {
    title: 'NoSQL injection',
    category: 'Injection',
    cwe: 943,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:L/A:N',
    checks: 'WSTG-INPV-05 API8:2023',
    rules: 'zap:40033',
    description:
      '{{asset}} passes request values to its document database without checking their type. An object in place of a string is read as a query operator.',
    impact:
      'An attacker can make a condition always true, which can skip a password check, and can extract stored values one character at a time.',
    steps: [
      'Validate each request against a schema, so that a string field accepts only a string.',
      'Switch off server-side JavaScript in the database.',
    ],
  },
  {
    title: 'LDAP injection',
    category: 'Injection',
    cwe: 90,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:L/A:N',
    checks: 'WSTG-INPV-06',
    rules: 'zap:40015 burp:1049856',
    description:
      '{{asset}} builds a directory filter by joining user input into it. Wildcards and brackets in the input change the filter’s meaning.',
    impact: 'An attacker can list accounts and read their attributes, and may be able to sign in as someone else.',
    steps: [
      'Build filters with the directory library’s own escaping or parameter functions.',
      'Bind with an account that can read only the attributes that the application needs.',
    ],
  },
  {
    title: 'HTTP request smuggling',
    category: 'Injection',
    cwe: 444,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:C/C:H/I:H/A:N',
    checks: 'WSTG-INPV-16 WSTG-INPV-15',
    rules: 'burp:2097472',
    description:
      'The proxy in front of {{asset}} and the server behind it disagree on where a request ends. Part of one request is taken as the start of the next on the same connection.',
    impact:
      'An attacker can pass the proxy’s access rules, capture other users’ requests with their cookies, and choose the responses that they get.',
    steps: [
      'Use HTTP/2 from the proxy to the server.',
      'Otherwise have the proxy refuse any request whose length is ambiguous, and close the connection.',
      'Update both components.',
    ],
  },
  {
    title: 'Links in mail follow the Host header',
    category: 'Authentication',
    cwe: 640,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:H/I:H/A:N',
    checks: 'WSTG-INPV-17 WSTG-ATHN-09',
    description:
      '{{asset}} builds the link in its password reset mail from a header of the request. An attacker who asks for someone else’s reset can choose the host that the link points to.',
    impact:
      'When the victim or their mail filter opens the link, the attacker gets the token and can take over the account.',
    steps: [
      'Build links from a configured address, never from `Host` or `X-Forwarded-Host`.',
      'Refuse requests for host names that the application does not serve.',
    ],
  },
  {
    title: 'Web cache poisoning',
    category: 'Configuration',
    cwe: 349,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:C/C:L/I:H/A:L',
    checks: 'WSTG-CONF-13 WSTG-INPV-17',
    rules: 'burp:2097536',
    description:
      'Responses from {{asset}} depend on a part of the request that the cache in front of it ignores. A response that was shaped by one visitor is stored and served to others.',
    impact:
      'One request can make a page load an attacker’s script, redirect or fail for everyone until the entry expires.',
    steps: [
      'Strip headers that the application does not need before they reach it.',
      'Put every input that changes a response in the cache’s key, or do not cache that response.',
    ],
  },
  {
    title: 'Prototype pollution',
    category: 'Injection',
    cwe: 1321,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:L/I:H/A:L',
    checks: 'WSTG-INPV-22',
    rules: 'burp:2097942',
    description:
      '{{asset}} merges user input into objects without excluding keys such as `__proto__` and `constructor`. Properties that are set this way appear on every object in the process or page.',
    impact:
      'An attacker can change defaults that other code trusts. Depending on that code, this grants rights, runs script or stops the service.',
    steps: [
      'Validate input against a schema that lists the allowed keys.',
      'Keep user-chosen keys in a `Map`, and update libraries that merge or parse nested input.',
    ],
  },
  {
    title: 'Formula injection in exports',
    category: 'Injection',
    cwe: 1236,
    metrics: 'AV:N/AC:L/PR:L/UI:R/S:C/C:L/I:L/A:N',
    checks: 'WSTG-INPV-21',
    description:
      '{{asset}} writes user input into CSV exports unchanged. A spreadsheet program treats a cell that starts with `=`, `+`, `-` or `@` as a formula.',
    impact:
      'A user can plant a formula that sends the rest of the sheet to an outside address when a member of staff opens the export and follows its prompts.',
    steps: [
      'Export XLSX with text cells where you can.',
      'In CSV, put an apostrophe before any text that starts with one of those characters, a tab or a carriage return.',
    ],
  },
  {
    title: 'Messages from other windows are trusted',
    category: 'Client side',
    cwe: 346,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:L/I:L/A:N',
    checks: 'WSTG-CLNT-11',
    description: 'A page on {{asset}} acts on `postMessage` events without checking exactly which origin sent them.',
    impact:
      'Any site that the user visits can open the page and drive that handler, to read data or act in the user’s session.',
    steps: [
      'Compare `event.origin` with a list of whole origins, and validate the message’s shape.',
      'Name the receiving origin when sending, in place of `*`.',
    ],
  },
  {
    title: 'Cross-site WebSocket hijacking',
    category: 'Session management',
    cwe: 1385,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:H/I:H/A:N',
    checks: 'WSTG-CLNT-10',
    description:
      'The WebSocket endpoint of {{asset}} signs the caller in by cookie alone, and accepts a handshake from any origin.',
    impact: 'A page on another site can open the socket as its visitor, send commands and read the answers.',
    steps: [
      'Refuse a handshake whose `Origin` is not the application’s own.',
      'Set `SameSite` on the session cookie, or require a short-lived token in the first message.',
    ],
  },
]);
