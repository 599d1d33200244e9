import { tagged } from './entry';

export const LLM = tagged('llm', [
  {
    title: 'Users can override the model’s instructions',
    category: 'Prompt injection',
    cwe: 1427,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:L/I:L/A:N',
    checks: 'LLM01:2025',
    description:
      'The rules of the assistant at {{asset}} are enforced only by its prompt. A user can talk the model out of them.',
    impact:
      'The user gets whatever the prompt was meant to withhold, and can have the assistant say things in {{customer}}’s name.',
    steps: [
      'Enforce every rule that matters in code outside the model.',
      'Give the model no data or tool that this user may not use directly.',
      'Use filters to reduce abuse, not as the boundary.',
    ],
  },
  {
    title: 'Content that the model reads can give it orders',
    category: 'Prompt injection',
    cwe: 1427,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:C/C:H/I:H/A:N',
    checks: 'LLM01:2025 LLM04:2025',
    description:
      'The assistant at {{asset}} follows instructions that stand in the documents, mail or pages that it is asked to read.',
    impact:
      'An outsider who can get text in front of the model can act with the rights of the user who is asking, and have their data sent out.',
    steps: [
      'Once untrusted content is in a conversation, allow no tool that changes data or sends it out without the user’s confirmation.',
      'Show in that confirmation the real arguments, not the model’s account of them.',
    ],
  },
  {
    title: 'Retrieval returns other users’ documents',
    category: 'Access control',
    cwe: 863,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:N/A:N',
    checks: 'LLM08:2025 LLM02:2025',
    description:
      '{{asset}} searches one index for all users, and does not apply the permissions of the source documents.',
    impact:
      'A user can ask the assistant for the content of documents that they may not open, another tenant’s included.',
    steps: [
      'Filter each search by the caller’s rights in the store itself, before anything reaches the model.',
      'Carry deletions and changes of permission into the index.',
    ],
  },
  {
    title: 'The system prompt holds secrets',
    category: 'Information disclosure',
    cwe: 200,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:N/A:N',
    checks: 'LLM07:2025',
    description:
      'The prompt of {{asset}} contains credentials or confidential rules, and the model can be led to repeat it.',
    impact: 'Any user can learn these, and use the credentials outside the assistant.',
    steps: [
      'Replace the credentials, and keep them in the code that calls the tools.',
      'Write each prompt as if it will be published.',
    ],
  },
  {
    title: 'Model output is rendered or run unchecked',
    category: 'Injection',
    cwe: 1426,
    metrics: 'AV:N/AC:L/PR:L/UI:R/S:C/C:H/I:L/A:N',
    checks: 'LLM05:2025',
    description: '{{asset}} treats the model’s answer as trusted markup, or passes it to a query or a shell.',
    impact: 'Whoever can influence the answer can run script in a user’s session or commands on the server.',
    steps: [
      'Handle the answer as user input: encode it, sanitize it and use parameters.',
      'Run generated code only in a sandbox without secrets or network.',
    ],
  },
  {
    title: 'Conversations leak through images and links',
    category: 'Information disclosure',
    cwe: 201,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:H/I:N/A:N',
    checks: 'LLM02:2025 LLM05:2025',
    description:
      'The chat at {{asset}} loads any image that an answer names. The model can be told to put parts of the conversation in that image’s address.',
    impact: 'The data reaches the attacker’s server as soon as the answer is shown, with no click.',
    steps: ['Load images and previews only from your own origins, and enforce that with a content security policy.'],
  },
  {
    title: 'The model’s tools have more rights than the user',
    category: 'Access control',
    cwe: 250,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N',
    checks: 'LLM06:2025',
    description:
      'The tools of the assistant at {{asset}} run under one powerful service account, and take the identity to act for from the model.',
    impact: 'A user who persuades the model can read or change any other user’s records.',
    steps: [
      'Call each tool with the signed-in user’s own credentials.',
      'Offer narrow tools in place of general ones, and ask before any step that cannot be undone.',
    ],
  },
  {
    title: 'Use of the model is not limited',
    category: 'Availability',
    cwe: 770,
    metrics: 'AV:N/AC:L/PR:L/UI:N/S:U/C:N/I:N/A:H',
    checks: 'LLM10:2025',
    description:
      '{{asset}} sets no limit on the size of prompts and answers, on rounds of tool calls, or on what one user may spend.',
    impact: 'One user can run up a large bill, or use up the quota that all others depend on.',
    steps: [
      'Limit tokens and tool calls for each request, and set a budget for each user and day.',
      'Alert on unusual spending.',
    ],
  },
]);
