import { tagged } from './entry';

export const API = tagged('api', [
  {
    title: 'Other users’ records can be reached by identifier',
    category: 'Access control',
    cwe: 639,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N',
    checks: 'API1:2023 WSTG-ATHZ-04 WSTG-APIT-02',
    description:
      'The API at {{asset}} checks that the caller is signed in, but not that the requested record is theirs. Changing the identifier in a request reaches another user’s record.',
    impact:
      'Any user can read or change the data of every other user. Where identifiers are sequential, a short script can collect all of it.',
    steps: [
      'Make ownership part of the query that loads each record, in one shared place.',
      'Apply the same rule to identifiers in request bodies, filters, exports and downloads.',
      'Add a test that calls each endpoint as a different user and expects a refusal.',
    ],
  },
  {
    title: 'Administrative functions lack a role check',
    category: 'Access control',
    cwe: 862,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H',
    checks: 'API5:2023 WSTG-ATHZ-02 WSTG-ATHZ-03 WSTG-APIT-04',
    description:
      'The interface hides administrative functions from ordinary users, but the API at {{asset}} performs them for any signed-in caller.',
    impact:
      'An ordinary user can do what an administrator can, which may include granting themselves that role for good.',
    steps: [
      'Declare the allowed roles on every endpoint, and refuse calls to an endpoint that declares none.',
      'Take the caller’s role from the server’s own records, never from the request.',
      'Review the logs for past calls by ordinary users.',
    ],
  },
  {
    title: 'Mass assignment',
    category: 'Access control',
    cwe: 915,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:L/I:H/A:N',
    checks: 'API3:2023 WSTG-INPV-20',
    description:
      'The API at {{asset}} copies every field of a request body to the stored record, including fields that the caller should not control.',
    impact:
      'A user can set values such as their role, a price or the owner of a record by adding that field to an ordinary update.',
    steps: [
      'List the fields that each role may write, and refuse a request that holds any other.',
      'Bind requests to dedicated input types instead of database models.',
    ],
  },
  {
    title: 'Responses hold more data than is needed',
    category: 'Information disclosure',
    cwe: 213,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:N/A:N',
    checks: 'API3:2023 WSTG-APIT-03',
    description:
      'The API at {{asset}} returns whole records and leaves it to the client to show only some of their fields. The rest are plain to see in the response.',
    impact: 'A user can read personal or internal data that the interface was designed to withhold.',
    steps: [
      'Build each response from an explicit list of fields for that audience.',
      'Allow sorting, filtering and searching only on fields that the caller may read.',
    ],
  },
  {
    title: 'Token signatures are not verified',
    category: 'Authentication',
    cwe: 347,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'API2:2023 WSTG-SESS-10 MASVS-AUTH-1',
    description:
      'The API at {{asset}} trusts the claims in a JSON web token without properly checking its signature. It accepts a token that has been altered or that names no algorithm.',
    impact: 'An attacker can write a token for any account, including an administrator’s, without knowing a password.',
    steps: [
      'Verify every token with a maintained library, with the algorithm and keys fixed on the server.',
      'Check the `iss`, `aud` and `exp` claims, and ignore any key that the token itself supplies.',
      'Replace the signing keys after the fix.',
    ],
  },
  {
    title: 'No limit on the rate or size of requests',
    category: 'Configuration',
    cwe: 770,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:L',
    checks: 'API4:2023',
    description:
      'The API at {{asset}} serves any number of requests from one client, and lets the client choose how much work each of them causes.',
    impact:
      'One client can slow the service for everyone, collect its data in bulk or run up charges for messages and other paid services.',
    steps: [
      'Limit requests for each account and source address, and answer with status `429` beyond the limit.',
      'Cap the page size, body size, query depth and running time on the server.',
    ],
  },
  {
    title: 'Cross-origin policy trusts any site',
    category: 'Configuration',
    cwe: 942,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:H/I:N/A:N',
    checks: 'API8:2023 WSTG-CLNT-07',
    rules: 'zap:40040',
    description:
      'The API at {{asset}} repeats the request’s `Origin` in `Access-Control-Allow-Origin` and allows credentials, so browsers let any site read its responses.',
    impact: 'A page under an attacker’s control can read the data of any signed-in user who visits it.',
    steps: [
      'Compare the origin with a list of exact values, and never accept `null`.',
      'Send `Vary: Origin`, so that a cache does not serve one site’s answer to another.',
    ],
  },
  {
    title: 'Unsafe deserialization',
    category: 'Injection',
    cwe: 502,
    metrics: 'AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H',
    checks: 'WSTG-INPV-23',
    description:
      'The service at {{asset}} rebuilds objects from serialized data that the client supplies, and lets that data decide which classes are created.',
    impact:
      'With suitable libraries on the server, an attacker can run code before the application has checked anything about the request.',
    steps: [
      'Exchange plain JSON, validate it against a schema, and turn off type information in the parser.',
      'Until then, allow only the expected classes, and verify a signature on the data before reading it.',
    ],
  },
]);
