import { tagged } from './entry';

export const WEB = tagged('web', [
  {
    title: 'SQL injection',
    category: 'Injection',
    cwe: 89,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H',
    checks: 'WSTG-INPV-05',
    rules: 'burp:1049088 zap:40018',
    description:
      'The application at {{asset}} builds a database query by joining text from the request to SQL. Input that contains a quote ends the intended value, and the database runs whatever follows it as part of the query.',
    impact:
      'An attacker can read or change any data that the application’s database account can reach, including other users’ records and password hashes. A privileged account may also allow commands on the database server.',
    steps: [
      'Pass every value as a bound parameter of a prepared statement.',
      'Where a table name, column name or sort order comes from the request, choose it from a fixed list in the code.',
      'Give the application a database account that can use only the tables it needs.',
      'Search the code for other queries that are built in the same way.',
    ],
  },
  {
    title: 'Reflected cross-site scripting',
    category: 'Injection',
    cwe: 79,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N',
    checks: 'WSTG-INPV-01',
    rules: 'burp:2097920 zap:40012',
    description:
      'A page on {{asset}} repeats part of the request in its response without encoding it. A crafted link therefore adds script to the page, and the browser runs that script as if the site had sent it.',
    impact:
      'If a signed-in user follows such a link, the attacker can read what the user sees, act in their name or show them a false sign-in form on the real domain.',
    steps: [
      'Encode each value for the place where it is written: HTML text, an attribute, a URL or script.',
      'Turn on automatic escaping in the template engine, and review each place that bypasses it.',
      'Add a `Content-Security-Policy` that allows no inline script, as a second line of defense.',
    ],
  },
  {
    title: 'Stored cross-site scripting',
    category: 'Injection',
    cwe: 79,
    metrics: 'AV:N/AC:L/PR:L/UI:R/S:C/C:H/I:L/A:N',
    checks: 'WSTG-INPV-02 WSTG-INPV-14',
    rules: 'burp:2097408 zap:40014',
    description:
      'The application at {{asset}} saves text from one user and later shows it to others as HTML. Script in that text runs in the browser of everyone who opens the page.',
    impact:
      'An attacker with an ordinary account can act as any user who views the content. No link has to be sent, and administrators who review such content are the most likely victims.',
    steps: [
      'Encode stored text when it is shown, in every view, including administration pages and email.',
      'Where users need formatting, clean the HTML with a maintained library that keeps only listed tags and attributes.',
      'Search the stored records for script that was added before the fix.',
    ],
  },
  {
    title: 'Cross-site request forgery',
    category: 'Session management',
    cwe: 352,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:N/I:H/A:N',
    checks: 'WSTG-SESS-05',
    rules: 'burp:2098944 zap:10202',
    description:
      'The application at {{asset}} accepts requests that change data on the strength of the session cookie alone. Browsers can attach that cookie to requests that another site starts.',
    impact:
      'A page under an attacker’s control can make changes in the name of any signed-in user who visits it, such as setting a new email address and then taking over the account.',
    steps: [
      'Require the framework’s anti-forgery token on every request that changes data.',
      'Refuse such requests when the `Origin` header names another site.',
      'Set `SameSite=Lax` on the session cookie, and change nothing in response to `GET`.',
    ],
  },
  {
    title: 'Operating system command injection',
    category: 'Injection',
    cwe: 78,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H',
    checks: 'WSTG-INPV-12',
    rules: 'burp:1048832 zap:90020',
    description:
      'The application at {{asset}} places input from the request in a command line and hands it to a shell. Characters such as `;` and `|` in that input start a second command.',
    impact:
      'An attacker can run any command with the application’s rights, read its secrets and data, and use the server to reach internal systems.',
    steps: [
      'Use a library for the task instead of an external program.',
      'If a program is needed, start it without a shell and pass its arguments as a list, with `--` before any that come from users.',
      'Run the application under an unprivileged account, and replace the secrets that it could read.',
    ],
  },
  {
    title: 'Path traversal',
    category: 'Access control',
    cwe: 22,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N',
    checks: 'WSTG-ATHZ-01',
    rules: 'burp:1049344 burp:1051392 zap:6',
    description:
      'The application at {{asset}} uses a name from the request to open a file. A name that contains `../` leads out of the intended folder.',
    impact: 'An attacker can read any file that the application can, such as its source code, configuration and keys.',
    steps: [
      'Refer to files by an identifier, and look up the path on the server.',
      'Where a name must be accepted, resolve it to an absolute path and refuse it unless the result is inside the intended folder.',
      'Replace the credentials in any file that could be read.',
    ],
  },
  {
    title: 'Server-side request forgery',
    category: 'Injection',
    cwe: 918,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:N/A:N',
    checks: 'WSTG-INPV-19 API7:2023',
    rules: 'burp:1051136 zap:40046',
    description:
      'The application at {{asset}} fetches an address that the user supplies, and does not limit where that address may lead.',
    impact:
      'An attacker can send requests from inside the network of {{customer}} to services that are closed to the internet. In a cloud, these include the service that hands out the server’s credentials.',
    steps: [
      'Allow only the hosts and protocols that the feature needs.',
      'Resolve the name once, refuse private, loopback and link-local addresses, and connect to the address that was checked.',
      'Repeat the check on each redirect, and block other outbound traffic at the firewall.',
    ],
  },
  {
    title: 'XML external entity injection',
    category: 'Injection',
    cwe: 611,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:N/A:L',
    checks: 'WSTG-INPV-07',
    rules: 'burp:1049600 zap:90023',
    description:
      'The XML parser at {{asset}} resolves entities that a submitted document declares. An entity can name a local file or a network address, and the parser inserts what it finds there.',
    impact:
      'An attacker can read files from the server, send requests to internal systems or exhaust the server’s memory.',
    steps: [
      'Configure every XML parser to refuse document type declarations.',
      'Turn off external entities and `XInclude` as well, including in code that reads SVG images and office documents.',
    ],
  },
  {
    title: 'Unrestricted file upload',
    category: 'Configuration',
    cwe: 434,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H',
    checks: 'WSTG-BUSL-08 WSTG-BUSL-09',
    description:
      'The upload feature at {{asset}} trusts the name and type that the browser states, and stores the file where the web server will serve or run it.',
    impact:
      'An attacker can upload a script and run it on the server, or host pages that attack other users from a domain that they trust.',
    steps: [
      'Decide a file’s type from its content, and accept only the types that the feature needs.',
      'Store files under generated names, outside any folder from which the server runs code.',
      'Serve them as attachments with `X-Content-Type-Options: nosniff`, preferably from a separate domain.',
    ],
  },
  {
    title: 'Open redirect',
    category: 'Configuration',
    cwe: 601,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N',
    checks: 'WSTG-CLNT-04',
    rules: 'burp:5243136 zap:20019',
    description:
      'A page on {{asset}} sends the browser to whatever address a request parameter names, including addresses on other sites.',
    impact:
      'A link that starts with a trusted domain can end on an attacker’s page, which makes phishing more convincing. In a sign-in flow, the redirect can also carry a token away.',
    steps: [
      'Parse the target against the site’s own address, and follow it only if the origin is unchanged.',
      'Keep a fixed list of any external destinations, and refer to them by key.',
    ],
  },
  {
    title: 'Pages can be framed by other sites',
    category: 'Configuration',
    cwe: 1021,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:N/I:L/A:N',
    checks: 'WSTG-CLNT-09',
    rules: 'burp:5245344 zap:10020 nessus:85582',
    description:
      'Responses from {{asset}} do not tell the browser which sites may show them in a frame. Another site can load a page invisibly beneath its own content.',
    impact:
      'A signed-in user can be led to click a button that they cannot see, and so to confirm an action that they did not intend.',
    steps: [
      "Send `Content-Security-Policy: frame-ancestors 'none'` with every page.",
      'If a partner must embed a page, list that partner’s exact origin for that page only.',
    ],
  },
  {
    title: 'Session cookie lacks protective attributes',
    category: 'Session management',
    cwe: 614,
    metrics: 'AV:N/AC:H/PR:N/UI:R/S:U/C:L/I:N/A:N',
    checks: 'WSTG-SESS-02 WSTG-SESS-09',
    rules: 'burp:5243392 burp:5244416 zap:10010 zap:10011',
    description:
      'A cookie from {{asset}} is set without one or both of the `Secure` and `HttpOnly` attributes. Without the first, browsers send it over unencrypted connections. Without the second, any script on the page can read it.',
    impact:
      'An attacker who can watch the network, or who finds a way to inject script, can copy the cookie and continue the user’s session.',
    steps: [
      'Set `Secure`, `HttpOnly` and `SameSite=Lax` on every cookie that identifies a session.',
      'Start the cookie’s name with `__Host-`, so that a subdomain cannot replace it.',
    ],
  },
  {
    title: 'Strict transport security is not enforced',
    category: 'Configuration',
    cwe: 319,
    metrics: 'AV:N/AC:H/PR:N/UI:R/S:U/C:L/I:L/A:N',
    checks: 'WSTG-CONF-07',
    rules: 'burp:16777984 zap:10035 nessus:84502 nessus:142960',
    description:
      'The server at {{asset}} does not send the `Strict-Transport-Security` header, so a browser may make its first request of a visit without encryption.',
    impact:
      'An attacker on the same network can answer that request, keep the user on an unencrypted copy of the site and read what they enter.',
    steps: [
      'Send `Strict-Transport-Security: max-age=31536000` with every HTTPS response.',
      'Add `includeSubDomains` once every subdomain supports HTTPS, and redirect all HTTP requests.',
    ],
  },
  {
    title: 'No content security policy',
    category: 'Configuration',
    cwe: 693,
    metrics: 'AV:N/AC:H/PR:N/UI:R/S:U/C:N/I:L/A:N',
    checks: 'WSTG-CONF-12',
    rules: 'zap:10038 nessus:50344',
    description:
      'Pages from {{asset}} carry no policy that limits where script may come from. This is not a weakness by itself, but it leaves out a defense against mistakes elsewhere.',
    impact: 'Any script that an attacker manages to inject will run, and can send data to any site.',
    steps: [
      "Start from `default-src 'self'; object-src 'none'; base-uri 'none'`, and allow inline script only by nonce or hash.",
      'Trial the policy in `Content-Security-Policy-Report-Only`, then enforce it.',
    ],
  },
  {
    title: 'Error pages reveal internal details',
    category: 'Information disclosure',
    cwe: 209,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:N/A:N',
    checks: 'WSTG-ERRH-01 WSTG-ERRH-02',
    rules: 'zap:90022 zap:10023',
    description:
      'Unexpected input makes {{asset}} return technical error output, such as a stack trace, a file path or part of a query.',
    impact:
      'These details show an attacker which components are in use and how input reaches them, which shortens the work of finding a more serious weakness.',
    steps: [
      'Turn off debug output in production.',
      'Return a general message with a reference number, and write the details to the server’s log under that number.',
    ],
  },
  {
    title: 'Accounts can be discovered',
    category: 'Authentication',
    cwe: 204,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:N/A:N',
    checks: 'WSTG-IDNT-04',
    description:
      'The sign-in or password reset form at {{asset}} responds differently to an address that has an account than to one that does not.',
    impact: 'An attacker can learn who uses the service, and aim password guessing and phishing at those people.',
    steps: [
      'Return the same message and status whether or not the account exists.',
      'Take the same time in both cases: hash a dummy password, and send mail in the background.',
      'Limit how many attempts each client can make.',
    ],
  },
  {
    title: 'Password guessing is not limited',
    category: 'Authentication',
    cwe: 307,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'WSTG-ATHN-03 API2:2023',
    description:
      'The sign-in form at {{asset}} accepts any number of wrong passwords without slowing down or asking for further proof.',
    impact:
      'An attacker can try common and leaked passwords against many accounts, and will take over those that use one.',
    steps: [
      'Count failures for each account and each source address, and add a growing delay.',
      'Refuse passwords that are known from breaches.',
      'Offer a second factor to all users, and require it of administrators.',
    ],
  },
  {
    title: 'Sessions stay valid after signing out',
    category: 'Session management',
    cwe: 613,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:L/A:N',
    checks: 'WSTG-SESS-06 WSTG-SESS-07',
    description:
      'Signing out of {{asset}} removes the session token from the browser, but the server continues to accept it.',
    impact: 'Anyone who has copied a token keeps access to the account, and the user has no way to end it.',
    steps: [
      'Delete the session on the server when the user signs out.',
      'End all of an account’s sessions when its password changes.',
      'Set both an idle time limit and an absolute one.',
    ],
  },
]);
