import type { plans, questions } from '../../schema/catalog';

type StarterQuestion = Omit<typeof questions.$inferInsert, 'createdAt' | 'serviceId' | 'order'>;

interface StarterService {
  name: string;
  /** The name of a shipped report type. */
  reportType?: string;
  /** The name of a shipped checklist. */
  checklist?: string;
  category: string;
  description: string;
  baseDays: number;
  /** In whole units of the firm's currency. */
  dayRate: number;
  steps: string[];
  questions: StarterQuestion[];
}

const howMany = (text: string, daysPerUnit: number, help: string): StarterQuestion => ({
  text,
  help,
  daysPerUnit,
  type: 'number',
  required: true,
});
const whether = (text: string, daysPerUnit: number): StarterQuestion => ({ text, daysPerUnit, type: 'boolean' });
const NOTES: StarterQuestion = { text: 'Anything else that the testers should know?', type: 'text' };

export const STARTER_SERVICES: StarterService[] = [
  {
    name: 'Web application test',
    checklist: 'Web application',
    reportType: 'Web and API',
    category: 'Applications',
    description: 'A manual test of one web application, signed in as each of its roles.',
    baseDays: 3,
    dayRate: 1400,
    steps: [
      'Map the application, its roles and its entry points',
      'Test sign-in, account recovery and session handling',
      'Test access control between roles and between tenants',
      'Test input handling for injection and cross-site scripting',
      'Test business logic and file handling',
      'Review transport security, headers and exposed components',
    ],
    questions: [
      howMany('How many user roles?', 0.5, 'Count each level of access, such as customer, support and admin.'),
      howMany('How many dynamic pages?', 0.04, 'Pages that take input or show stored data. An estimate will do.'),
      {
        text: 'What will the testers be given?',
        type: 'choice',
        choices: [
          { value: 'accounts', label: 'Test accounts', days: 0 },
          { value: 'source', label: 'Test accounts and source code', days: 2 },
        ],
      },
      NOTES,
    ],
  },
  {
    name: 'API test',
    checklist: 'API',
    reportType: 'Web and API',
    category: 'Applications',
    description: 'A manual test of one REST, GraphQL or SOAP interface.',
    baseDays: 2,
    dayRate: 1400,
    steps: [
      'Compare the documented endpoints with those that answer',
      'Test tokens, keys and their lifetimes',
      'Test access to objects, fields and functions as each role',
      'Test input handling and server-side requests',
      'Test rate and size limits',
    ],
    questions: [
      howMany('How many user roles?', 0.5, 'Count each kind of client or level of access.'),
      howMany('How many endpoints?', 0.05, 'Count each method and path, or each GraphQL operation.'),
      NOTES,
    ],
  },
  {
    name: 'Mobile application test',
    checklist: 'Mobile application',
    reportType: 'Mobile',
    category: 'Applications',
    description: 'A test of one app on a device, and of how it talks to its servers.',
    baseDays: 2,
    dayRate: 1450,
    steps: [
      'Inspect the package for secrets and debugging features',
      'Test what is stored on the device',
      'Test network traffic and certificate checks',
      'Test deep links and other entry points',
      'Test sign-in and biometric unlocking',
    ],
    questions: [
      howMany('How many operating systems?', 2, 'Android and iOS count as two.'),
      whether('Is the API behind it in scope too?', 2),
      NOTES,
    ],
  },
  {
    name: 'LLM application test',
    checklist: 'LLM application',
    category: 'Applications',
    description: 'A test of features built on a language model, with the tools and data that it can reach.',
    baseDays: 3,
    dayRate: 1600,
    steps: [
      'Map prompts, tools and data sources',
      'Test direct and indirect prompt injection',
      "Test whether one user can retrieve another's data",
      "Test how the model's output is used",
      'Test limits on cost and abuse',
    ],
    questions: [
      howMany('How many features use a model?', 1, 'A chat assistant and a summarizer count as two.'),
      whether('Can the model call tools?', 1.5),
      NOTES,
    ],
  },
  {
    name: 'External network test',
    category: 'Infrastructure',
    description: 'What an attacker on the internet can reach, and what they can do with it.',
    baseDays: 2,
    dayRate: 1250,
    steps: [
      'Collect public information about the organization',
      'Discover hosts and services',
      'Check versions and configuration for known weaknesses',
      'Test exposed sign-in pages and remote access',
      'Confirm each weakness by hand',
    ],
    questions: [howMany('How many public addresses?', 0.05, 'Count those that are in use.'), NOTES],
  },
  {
    name: 'Internal network test',
    checklist: 'Internal network and Active Directory',
    reportType: 'Internal network',
    category: 'Infrastructure',
    description: 'How far an intruder gets from an ordinary place on the network.',
    baseDays: 3,
    dayRate: 1300,
    steps: [
      'Discover hosts and services',
      'Test name resolution and relay protections',
      'Review the directory and its privileged accounts',
      'Test movement between hosts and network segments',
      'Search file shares for sensitive data',
    ],
    questions: [
      howMany('How many internal addresses?', 0.01, 'Count servers and workstations.'),
      whether('Is Active Directory in scope?', 2),
      NOTES,
    ],
  },
  {
    name: 'Cloud configuration review',
    checklist: 'Cloud',
    reportType: 'Cloud',
    category: 'Infrastructure',
    description: 'A review of AWS, Azure or Google Cloud accounts, from a read-only role.',
    baseDays: 2,
    dayRate: 1500,
    steps: [
      'Review identities, roles and paths to higher privilege',
      'Review public exposure of storage and services',
      'Review network rules',
      'Review keys, secrets and encryption',
      'Review logging and alerting',
    ],
    questions: [
      howMany('How many accounts?', 1, 'Count accounts, subscriptions or projects.'),
      whether('Is Kubernetes in use?', 1.5),
      NOTES,
    ],
  },
  {
    name: 'Phishing simulation',
    category: 'People',
    description: 'A realistic mail campaign that measures who clicks, who signs in and who reports it.',
    baseDays: 2,
    dayRate: 1100,
    steps: [
      'Agree the pretext and the recipients',
      'Test delivery through the mail filters',
      'Run the campaign',
      'Measure clicks, sign-ins and reports',
    ],
    questions: [howMany('How many recipients?', 0.004, 'Count the mailboxes that will get the mail.'), NOTES],
  },
];

export const STARTER_PLANS: Omit<typeof plans.$inferInsert, 'createdAt' | 'order'>[] = [
  { name: 'Single test', termMonths: 12, assessmentsPerTerm: 1, discount: 0 },
  { name: 'Twice a year', termMonths: 12, assessmentsPerTerm: 2, discount: 5 },
  { name: 'Quarterly', termMonths: 12, assessmentsPerTerm: 4, discount: 12 },
];
