import type { QuoteStatus } from '@contract/lifecycles/quotes';
import type { Answer } from '@contract/schemas/catalog';
import type { CustomerKey } from './cast';
import type { FindingKey } from './findings';

/** How far a round has come. */
export const STEPS = ['scheduled', 'authorized', 'testing', 'draft', 'delivered', 'closed'] as const;

export interface Round {
  /** The first day of testing, counted from today. */
  starts: number;
  reached: (typeof STEPS)[number];
  engineer: string;
  findings: FindingKey[];
}

export interface Engagement {
  key: string;
  customer: CustomerKey;
  service: string;
  /** In the order of the service's questions. */
  answers: Answer[];
  plan: string;
  quoted: number;
  quote: QuoteStatus;
  project?: { name: string; scope: string[]; rounds: Round[] };
}

const [WEB, API, EXTERNAL, INTERNAL, CLOUD] = [
  'Web application test',
  'API test',
  'External network test',
  'Internal network test',
  'Cloud configuration review',
];
const [SINGLE, TWICE, QUARTERLY] = ['Single test', 'Twice a year', 'Quarterly'];

const round = (starts: number, reached: Round['reached'], engineer: string, ...findings: FindingKey[]): Round => ({
  starts,
  reached,
  engineer,
  findings,
});

function offer(
  key: `${CustomerKey}-${string}`,
  service: string,
  answers: Answer[],
  plan: string,
  quoted: number,
  quote: QuoteStatus,
): Engagement {
  return { key, customer: key.split('-')[0] as CustomerKey, service, answers, plan, quoted, quote };
}

function sale(
  key: `${CustomerKey}-${string}`,
  service: string,
  answers: Answer[],
  plan: string,
  quoted: number,
  project: Engagement['project'],
): Engagement {
  return { ...offer(key, service, answers, plan, quoted, 'converted'), project };
}

/** Oldest first, so that quote numbers rise with time. */
export const ENGAGEMENTS: Engagement[] = [
  sale('alder-web', WEB, [4, 90, 'accounts'], QUARTERLY, -330, {
    name: 'Online banking',
    scope: ['https://online.alder.example', 'https://admin.online.alder.example'],
    rounds: [
      round(-305, 'closed', 'engineer', 'sqlInjection', 'userEnumeration', 'securityHeaders'),
      round(-200, 'closed', 'second-engineer', 'resetLinkHost', 'sessionAfterLogout', 'verboseErrors'),
      round(
        -40,
        'delivered',
        'engineer',
        'documentAccess',
        'storedXss',
        'emailChangeCsrf',
        'outdatedLibrary',
        'serverBanner',
      ),
      round(30, 'scheduled', 'engineer'),
    ],
  }),
  sale('brightwell-web', WEB, [3, 60, 'source'], TWICE, -310, {
    name: 'Patient portal',
    scope: ['https://patients.brightwell.example'],
    rounds: [
      round(-280, 'closed', 'third-engineer', 'documentAccess', 'sessionAfterLogout', 'securityHeaders'),
      round(-25, 'delivered', 'second-engineer', 'storedXss', 'resetLinkHost', 'userEnumeration'),
    ],
  }),
  sale('dunmore-internal', INTERNAL, [420, true], SINGLE, -250, {
    name: 'Head office network',
    scope: ['198.51.100.20', '198.51.100.0/24'],
    rounds: [round(-225, 'closed', 'second-engineer', 'certificateTemplate', 'nameSpoofing', 'sharedAdminPassword')],
  }),
  sale('cartwheel-api', API, [3, 80], TWICE, -190, {
    name: 'Storefront API',
    scope: ['https://api.cartwheel.example'],
    rounds: [
      round(-160, 'closed', 'engineer', 'unsignedToken', 'noRateLimit', 'verboseErrors'),
      round(-9, 'draft', 'engineer', 'massAssignment', 'webhookSsrf', 'serverBanner'),
    ],
  }),
  sale('fernhill-external', EXTERNAL, [96], TWICE, -140, {
    name: 'Campus perimeter',
    scope: ['192.0.2.14', '192.0.2.0/25', 'vpn.fernhill.example'],
    rounds: [round(-110, 'delivered', 'third-engineer', 'defaultPassword', 'exposedRepository', 'oldTls')],
  }),
  sale('juniper-cloud', CLOUD, [3, true], SINGLE, -95, {
    name: 'Production cloud',
    scope: ['cloud.juniper.example'],
    rounds: [round(-70, 'delivered', 'second-engineer', 'publicBucket', 'roleEscalation', 'staleKeys')],
  }),
  offer('inkwell-web', WEB, [2, 35, 'accounts'], SINGLE, -60, 'declined'),
  sale('eclair-web', WEB, [2, 40, 'accounts'], SINGLE, -45, {
    name: 'Booking site',
    scope: ['https://book.eclair.example'],
    rounds: [round(-12, 'draft', 'third-engineer', 'sqlInjection', 'emailChangeCsrf', 'outdatedLibrary')],
  }),
  sale('alder-external', EXTERNAL, [28], TWICE, -30, {
    name: 'Internet perimeter',
    scope: ['203.0.113.10', '203.0.113.0/27', 'vpn.alder.example'],
    rounds: [round(-2, 'testing', 'engineer', 'exposedRepository', 'oldTls')],
  }),
  sale('brightwell-api', API, [2, 45], SINGLE, -26, {
    name: 'Appointments API',
    scope: ['https://api.brightwell.example'],
    rounds: [round(-1, 'testing', 'second-engineer', 'massAssignment', 'noRateLimit')],
  }),
  sale('gridline-internal', INTERNAL, [650, true], SINGLE, -20, {
    name: 'Corporate network',
    scope: ['198.51.100.130', '198.51.100.128/25'],
    rounds: [round(0, 'authorized', 'third-engineer')],
  }),
  sale('harrow-external', EXTERNAL, [12], SINGLE, -12, { name: 'Office perimeter', scope: [], rounds: [] }),
  offer('kestrel-llm', 'LLM application test', [2, true], SINGLE, -9, 'accepted'),
  offer('alder-mobile', 'Mobile application test', [2, true], TWICE, -5, 'sent'),
  offer('brightwell-phishing', 'Phishing simulation', [850], QUARTERLY, -4, 'sent'),
  offer('larkspur-web', WEB, [2, 20, 'accounts'], SINGLE, -1, 'draft'),
];
