import { checklistOf } from './entry';

export const API = checklistOf('API', 'The ids are those of the OWASP API Security Top 10.', {
  Objects: [
    'API1:2023 | Reading another user’s objects | Use two accounts, and swap identifiers in paths, queries and bodies.',
    'API1:2023 | Changing and deleting another user’s objects | Repeat for each write, on records that you made.',
    'API1:2023 | Nested, bulk and exported objects | Pair your own parent with a foreign child, and mix identifiers in a list.',
    'API1:2023 | Separation of tenants | Alter the tenant in headers, tokens and host names.',
  ],
  Authentication: [
    'API2:2023 | Calls without credentials | Send every operation with no token, and with an empty one.',
    'API2:2023 | Validation of tokens | Alter the signature, algorithm, issuer, audience and expiry.',
    'API2:2023 | The life of tokens and keys | Use them after sign-out, rotation and removal of the user.',
    'API2:2023 | Guessing passwords and codes | Look for limits by account, also within batches.',
  ],
  Fields: [
    'API3:2023 | Fields that are returned | Look for private ones in lists, errors and related objects.',
    'API3:2023 | Fields that can be written | Add owner, role, price and state to each write.',
    'API3:2023 | Fields that can be inferred | Sort and filter by fields that are not shown.',
  ],
  Resources: [
    'API4:2023 | Rates | See whether limits exist, and whether a header or a second key resets them.',
    'API4:2023 | Sizes and depth | Raise page sizes, bodies and nesting in small steps. Do not exhaust the service.',
    'API4:2023 | Calls that cost money | Look for limits on text messages, mail and paid lookups.',
  ],
  Functions: [
    'API5:2023 | Administrative operations | Call each as every lesser role.',
    'API5:2023 | Other methods and scopes | Write with a read-only token, and vary the method and the path’s spelling.',
    'API6:2023 | Automating a sensitive process | See what stops a script from booking, buying or registering in bulk.',
    'API6:2023 | Replays and races | Repeat a payment or redemption, in turn and at once.',
  ],
  'Outgoing requests': [
    'API7:2023 | Addresses that the server fetches | Test webhooks, imports and previews, with redirects and names that resolve inward.',
    'API10:2023 | Data from other services | See whether it is validated like a user’s input.',
    'API10:2023 | Incoming webhooks | Send them unsigned, altered and again.',
  ],
  Configuration: [
    'API8:2023 | Transport, origins and caching | Check TLS, cross-origin rules and the caching of private responses.',
    'API8:2023 | Errors | Send wrong types and content types, and read what comes back.',
    'API8:2023 | Injection | Test each value that reaches a query, command, template or parser.',
    'API9:2023 | Old versions and other environments | Look for earlier paths and test hosts with real data.',
    'API9:2023 | Undocumented operations | Compare the description with the clients’ code and with what answers.',
  ],
});
