import { cvss, shown, type SampleFinding } from './sample';

export const WEB_FINDINGS = {
  sqlInjection: {
    title: 'SQL injection in the search filter',
    cvssVector: cvss('AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H'),
    category: 'Injection',
    cwe: 89,
    place: '/search, parameter sort',
    inBrief: 'Anyone on the internet can read and change the database through the search page',
    description:
      'The `sort` parameter of the public search is placed in an `ORDER BY` clause as it arrives. The other parameters are bound correctly, which suggests that sorting was added later.',
    impact:
      'An attacker with no account can read every table, password hashes included. The database user can also write, so records can be changed or deleted.',
    evidence: shown(
      'A cast that fails puts the result of a subquery in the error message:',
      'GET /search?q=a&sort=(SELECT+current_user)::int HTTP/1.1',
      'Host: HOST',
      '',
      'HTTP/1.1 500 Internal Server Error',
      '',
      'invalid input syntax for type integer: "app_owner"',
    ),
    remediation:
      '1. Map the accepted values of `sort` to fixed column names, and refuse any other.\n2. Search the code for other queries built by joining strings.\n3. Run the application as a database user that does not own the schema.',
    internalNotes: 'Stopped at current_user and table names. No customer rows were read.',
    screenshot: { file: 'database-error.png', caption: 'The error page shows the name of the database user' },
  },
  documentAccess: {
    title: "Any user can download another user's documents",
    cvssVector: cvss('AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:L/A:N'),
    category: 'Access control',
    cwe: 639,
    place: '/documents/{id}',
    inBrief: "A signed-in user can read everyone else's documents by changing a number in the address",
    description:
      'The document route checks that the caller is signed in, but not that the document is theirs. Ids are consecutive, so they need no guessing. The same route accepts a `PATCH` that renames the document.',
    impact:
      'One ordinary account is enough to collect every stored document. At the rate that the server allowed, the whole range of about 410,000 ids would take under three hours.',
    evidence: shown(
      'Signed in as test user A, we asked for a document of test user B:',
      'GET /documents/410233 HTTP/1.1',
      'Host: HOST',
      'Cookie: sid=[user A]',
      '',
      'HTTP/1.1 200 OK',
      'Content-Type: application/json',
      '',
      '{"id":410233,"owner":"test-user-b","name":"march.pdf"}',
    ),
    remediation:
      "Load documents through a query that includes the owner, and answer 404 when it finds none. Add a test that asks for another user's document on each route.\n\nReview the access logs for accounts that fetched long runs of ids.",
    screenshot: { file: 'other-users-document.png', caption: "User A's session receives user B's document" },
  },
  storedXss: {
    title: 'Stored cross-site scripting in support messages',
    cvssVector: cvss('AV:N/AC:L/PR:L/UI:R/S:C/C:H/I:H/A:H'),
    category: 'Injection',
    cwe: 79,
    place: '/messages, field subject',
    inBrief: 'A support message can take over the session of the member of staff who opens it',
    description:
      "A message's subject is encoded in the sender's own view, but the staff inbox writes it into the page with `innerHTML`. A subject such as <img src=x onerror=alert(1)> runs as soon as the inbox is opened.",
    impact:
      "The script runs with the staff member's rights. We used it to add a second administrator to the test tenant, and then removed that account.",
    evidence: shown(
      'The message that we sent:',
      'POST /messages HTTP/1.1',
      'Host: HOST',
      'Content-Type: application/json',
      '',
      '{"subject":"<img src=x onerror=alert(document.domain)>","body":"Hello"}',
    ),
    remediation:
      'Write the subject with `textContent`. As a second line of defense, send a Content-Security-Policy that allows no inline script.',
    screenshot: { file: 'script-in-inbox.png', caption: 'The script runs in the staff inbox' },
  },
  resetLinkHost: {
    title: 'Password reset links trust the X-Forwarded-Host header',
    cvssVector: cvss('AV:N/AC:L/PR:N/UI:R/S:U/C:H/I:H/A:N'),
    category: 'Authentication',
    cwe: 640,
    place: '/password/forgot',
    inBrief: "A genuine password reset mail can be made to send its token to an attacker's site",
    description:
      'The link in a reset mail is built from a request header. The load balancer passes that header on from the client unchanged.',
    impact:
      'A victim who clicks the link in a genuine mail hands their reset token to the attacker, who can then set a new password.',
    evidence: shown(
      'This request produced a mail that linked to `attacker.example`:',
      'POST /password/forgot HTTP/1.1',
      'Host: HOST',
      'X-Forwarded-Host: attacker.example',
      '',
      'email=test-user-a%40example.com',
    ),
    remediation:
      'Build links from a configured address. Have the load balancer overwrite every `X-Forwarded-*` header.',
  },
  emailChangeCsrf: {
    title: 'The email address can be changed from another site',
    cvssVector: cvss('AV:N/AC:L/PR:N/UI:R/S:U/C:N/I:H/A:N'),
    category: 'Session management',
    cwe: 352,
    place: '/profile/email',
    inBrief: "Visiting a hostile page can change a user's email address",
    description:
      'The form carries an anti-forgery token, but the server checks it only when it is present. The session cookie is sent with `SameSite=None`.',
    impact: 'A page that a signed-in user visits can change their address, and so redirect later password resets.',
    evidence: shown(
      'This page changed the address of our test account:',
      '<form method="post" action="https://HOST/profile/email">',
      '  <input name="email" value="me@attacker.example">',
      '</form>',
      '<script>document.forms[0].submit()</script>',
    ),
    remediation:
      'Refuse requests that lack the token, set `SameSite=Lax`, and ask for the password before changing the address.',
  },
  sessionAfterLogout: {
    title: 'Sessions stay valid after signing out',
    cvssVector: cvss('AV:N/AC:H/PR:N/UI:R/S:U/C:L/I:L/A:N'),
    category: 'Session management',
    cwe: 613,
    place: '/logout',
    inBrief: 'A stolen session keeps working after its owner signs out',
    description:
      'Signing out deletes the cookie in the browser, and leaves the session alive on the server for its full 14 days.',
    impact: 'A user who suspects that their session was copied has no way to end it.',
    evidence: shown(
      'Two hours after signing out, the old cookie still worked:',
      'GET /profile HTTP/1.1',
      'Host: HOST',
      'Cookie: sid=[signed-out session]',
      '',
      'HTTP/1.1 200 OK',
    ),
    remediation:
      "Delete the session on the server at sign-out, and all of a user's sessions when their password changes.",
  },
  userEnumeration: {
    title: 'The sign-in page reveals which addresses have an account',
    cvssVector: cvss('AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:N/A:N'),
    category: 'Authentication',
    cwe: 204,
    place: '/login',
    inBrief: 'Outsiders can find out who has an account',
    description:
      'An unknown address and a wrong password get different messages, and differ in timing by about 300 ms.',
    impact:
      'An attacker can reduce a leaked list of addresses to real users before phishing them or guessing their passwords.',
    evidence:
      'The two replies from HOST:\n\n| Address | Message | Time |\n|---|---|---|\n| Registered | Incorrect password | 340 ms |\n| Unknown | No such account | 25 ms |',
    remediation: 'Give one message for both cases, and hash a dummy password when the address is unknown.',
  },
  outdatedLibrary: {
    title: 'Outdated copy of jQuery',
    cvssVector: cvss('AV:N/AC:H/PR:N/UI:R/S:U/C:N/I:L/A:N'),
    category: 'Patching',
    cwe: 1104,
    place: '/static/vendor.js',
    inBrief: 'An old script library should be updated',
    description:
      'The pages load jQuery 1.12.4, which is no longer maintained and has known cross-site scripting weaknesses. We found no call that passes user input to the affected methods.',
    impact: 'A later change to the pages could make these weaknesses reachable.',
    evidence: shown('In the browser console on HOST:', '> jQuery.fn.jquery', '"1.12.4"'),
    remediation: 'Move to the current release, and add browser libraries to the dependency checks in the build.',
  },
  securityHeaders: {
    title: 'Strict-Transport-Security is not sent',
    cvssVector: cvss('AV:A/AC:H/PR:N/UI:R/S:U/C:L/I:L/A:N'),
    category: 'Configuration',
    cwe: 319,
    place: 'All pages',
    inBrief: 'Browsers are not told to insist on an encrypted connection',
    description:
      'The site redirects HTTP to HTTPS but does not tell browsers to remember that, so a typed address begins with an unencrypted request.',
    impact: "Someone on the user's network can intercept that first request and keep the user on a look-alike page.",
    evidence: shown('The header is absent:', '$ curl -sI https://HOST/ | grep -ci strict-transport', '0'),
    remediation:
      'Send `Strict-Transport-Security: max-age=31536000; includeSubDomains` once every subdomain serves HTTPS.',
  },
  verboseErrors: {
    title: 'Errors include stack traces',
    cvssVector: cvss('AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:N/A:N'),
    category: 'Information disclosure',
    cwe: 209,
    place: 'Any route, with malformed JSON',
    inBrief: 'Error pages give away internal details',
    description: 'A request that cannot be parsed is answered with the exception, file paths and library versions.',
    impact: 'The details help an attacker to choose exploits. They give no access by themselves.',
    evidence: shown(
      'The reply from HOST to a body of `{`:',
      'SyntaxError: Unexpected end of JSON input',
      '    at parse (/srv/app/node_modules/body-parser/lib/types/json.js:89:19)',
    ),
    remediation: 'Answer with a short message and a reference, and write the trace to the log.',
  },
  serverBanner: {
    title: 'The web server names its version',
    severity: 'info',
    category: 'Information disclosure',
    cwe: 200,
    place: 'All responses',
    inBrief: 'The web server advertises its exact version',
    description:
      'Each response names the server software and its version. That version has no known weakness that applies here.',
    evidence: shown('From HOST:', 'Server: nginx/1.24.0'),
    remediation: 'Set `server_tokens off`.',
  },
} satisfies Record<string, SampleFinding>;
