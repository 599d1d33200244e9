import { cvss, shown, type SampleFinding } from './sample';

export const API_FINDINGS = {
  unsignedToken: {
    title: 'Access tokens are accepted without a signature',
    cvssVector: cvss('AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N'),
    category: 'Authentication',
    cwe: 347,
    place: 'Authorization header',
    inBrief: 'Anyone can act as any user by writing their own access token',
    description: 'The API takes the signing algorithm from the token itself, and accepts `none`.',
    impact: "An attacker who knows or guesses a user's id has that user's full access, administrators included.",
    evidence: shown(
      'A token with the header `{"alg":"none"}` and no signature:',
      'GET /v2/me HTTP/1.1',
      'Host: HOST',
      'Authorization: Bearer eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.',
      '',
      'HTTP/1.1 200 OK',
      '',
      '{"id":1,"role":"admin"}',
    ),
    remediation:
      'Verify each token against one fixed algorithm and key. Then review the logs for tokens with no signature.',
  },
  massAssignment: {
    title: 'Users can raise their own role through the profile endpoint',
    cvssVector: cvss('AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N'),
    category: 'Access control',
    cwe: 915,
    place: 'PATCH /v2/me',
    inBrief: 'Any user can make themselves an administrator',
    description:
      'The endpoint copies every field of the request onto the user record, including `role`, which the documentation does not list.',
    impact: "Anyone who can register can become an administrator and read or change other users' data.",
    evidence: shown(
      'Sent as an ordinary user:',
      'PATCH /v2/me HTTP/1.1',
      'Host: HOST',
      '',
      '{"role":"admin"}',
      '',
      'HTTP/1.1 200 OK',
      '',
      '{"id":5512,"role":"admin"}',
    ),
    remediation:
      'List the fields that a user may change, and refuse all others. Check whether any present administrator was made this way.',
  },
  webhookSsrf: {
    title: 'The webhook test reaches internal services',
    cvssVector: cvss('AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:N/A:N'),
    category: 'Access control',
    cwe: 918,
    place: 'POST /v2/webhooks/test',
    inBrief: 'The webhook feature can be used to read internal systems',
    description:
      'The test call fetches any address and returns the reply. It refuses private addresses as typed, but follows redirects to them.',
    impact: 'We read the configuration page of an internal queue, which held its credentials.',
    evidence: shown(
      'Our server redirected the call to an internal name:',
      'POST /v2/webhooks/test HTTP/1.1',
      'Host: HOST',
      '',
      '{"url":"https://tester.example/to?http://queue.internal.example/config"}',
    ),
    remediation:
      'Send webhooks through a proxy that can reach only public addresses. Do not follow redirects, and return only the status code.',
  },
  noRateLimit: {
    title: 'One-time codes can be guessed without limit',
    cvssVector: cvss('AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:N/A:N'),
    category: 'Authentication',
    cwe: 307,
    place: 'POST /v2/auth/code',
    inBrief: 'The second sign-in step can be guessed',
    description: 'A six-digit code stays valid for ten minutes, however many wrong codes are sent.',
    impact:
      "At the 190 requests a second that we measured, an attacker who has a user's password guesses about one code in nine.",
    evidence: shown(
      'After 5,000 wrong codes, HOST still accepted the right one:',
      '5000  401 {"error":"invalid_code"}',
      '   1  200 {"token":"[removed]"}',
    ),
    remediation: 'Withdraw a code after five wrong attempts, and limit how often an account can ask for a new one.',
  },
} satisfies Record<string, SampleFinding>;
