import { gte, ne } from 'drizzle-orm';
import { portalCalls } from '@contract/calls/portal';
import { addDays, addMonths, dateIn, firstOfMonth } from '@contract/dates';
import { t } from '@contract/i18n';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { actsAs, CUSTOMER_ROLES, holdsRole, ROLES, SELLERS, type Role } from '@contract/roles';
import { Dashboard } from '@contract/schemas/insights';
import { loadFirm } from '../access/firm';
import { withAccessOn, withRole } from '../access/people';
import { quoteScope } from '../access/sales';
import { assessmentResource } from '../modules/assessments';
import { loadRoster, supplyOf } from '../modules/bookings';
import { findingResource, retestResource } from '../modules/findings';
import { quoteResource } from '../modules/quotes';
import { requestResource } from '../modules/requests';
import { subscriptionResource } from '../modules/subscriptions';
import type { Actor } from '../platform/actor';
import type { Context } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { read } from '../platform/http/route';
import type { Module } from '../platform/module';
import { quotes } from '../schema/quotes';
import { firstRun } from './first-run';

const LOAD_DAYS = 28;
const SALES_MONTHS = 12;

const LISTS = {
  assessments: assessmentResource,
  findings: findingResource,
  quotes: quoteResource,
  requests: requestResource,
  retests: retestResource,
  subscriptions: subscriptionResource,
};
type Tile = Dashboard['figures'][number];
type Plan = [
  roles: readonly Role[],
  label: string,
  list: keyof typeof LISTS,
  filter: Tile['filter'],
  more?: Partial<Pick<Tile, 'task' | 'isWarning'>>,
];

const todo = (task: string): Plan[4] => ({ task });
const urgent = (task: string): Plan[4] => ({ task, isWarning: true });

/** The home page shows tasks in this order, the urgent ones first. */
function plansFor(actor: Actor): Plan[] {
  const { userId } = actor;
  const isManager = actsAs(actor, 'manager');
  const status = OPEN_STATUSES;
  const unauthorized = { stage: ['scheduled'], authorized: 'false' };
  const tested: Tile['filter'] = isManager ? { stage: ['testing'] } : { stage: ['testing'], bookedFor: userId };
  return [
    [CUSTOMER_ROLES, t('Open findings'), 'findings', { status }],
    [
      CUSTOMER_ROLES,
      t('Past their deadline'),
      'findings',
      { deadline: 'overdue' },
      urgent(t('Fix them, and ask for a retest.')),
    ],
    [
      CUSTOMER_ROLES,
      t('Critical or high'),
      'findings',
      { status, severity: ['critical', 'high'] },
      urgent(t('These put you at the most risk.')),
    ],
    [
      CUSTOMER_ROLES,
      t('Assigned to you'),
      'findings',
      { status, assigneeId: [userId] },
      todo(t('Fix them, and ask for a retest.')),
    ],
    [
      CUSTOMER_ROLES,
      t('Due within 14 days'),
      'findings',
      { deadline: 'soon' },
      todo(t('Make sure that someone is on each.')),
    ],
    [
      ['customer-admin'],
      t('Tests to authorize'),
      'assessments',
      unauthorized,
      urgent(t('Testing cannot start without your signature.')),
    ],
    [
      ['customer-admin'],
      t('Quotes to answer'),
      'quotes',
      { status: ['sent'] },
      todo(t('Accept or decline before they expire.')),
    ],
    [['manager'], t('Late assessments'), 'assessments', { late: 'true' }, urgent(t('Find out what holds them up.'))],
    [
      ['manager', 'engineer'],
      t('Retests overdue'),
      'retests',
      { overdue: ['true'] },
      urgent(t('The customer should have had an answer by now.')),
    ],
    [
      ['manager', 'proofreader'],
      t('To proofread'),
      'assessments',
      { stage: ['draft'] },
      todo(t('Approve each report, or send it back.')),
    ],
    [
      ['manager'],
      t('To schedule'),
      'assessments',
      { stage: ['unscheduled'] },
      todo(t('Give each its dates and engineers.')),
    ],
    [['manager'], t('Awaiting authorization'), 'assessments', unauthorized],
    [
      ['manager', 'engineer'],
      t('Being tested'),
      'assessments',
      tested,
      isManager ? {} : todo(t('Carry on where you left off.')),
    ],
    [['engineer'], t('Findings in draft'), 'findings', { writing: ['draft'] }, todo(t('Finish writing them up.'))],
    [
      ['manager', 'engineer'],
      t('Retests waiting'),
      'retests',
      { status: ['waiting'] },
      todo(t('Check each fix, and record the result.')),
    ],
    [['proofreader'], t('Coming to you'), 'assessments', { stage: ['scheduled', 'testing'], proofreaderId: [userId] }],
    [SELLERS, t('Quotes to convert'), 'quotes', { status: ['accepted'] }, todo(t('The customer has said yes.'))],
    [
      SELLERS,
      t('Requests to quote'),
      'requests',
      { status: ['open'], isWithSeller: 'true' },
      todo(t('A customer is waiting for a price.')),
    ],
    [SELLERS, t('Draft quotes'), 'quotes', { status: ['draft'] }, todo(t('Finish and send them.'))],
    [SELLERS, t('Quotes awaiting an answer'), 'quotes', { status: ['sent'] }],
    [
      SELLERS,
      t('Renewals in 90 days'),
      'subscriptions',
      { endsWithinDays: '90' },
      todo(t('Offer the next term in good time.')),
    ],
  ];
}

/** Each figure is counted by the very list that it links to. */
function figuresFor(context: Context): Promise<Tile[]> {
  const { actor } = context;
  const roles = holdsRole(actor, 'admin') ? [...actor.roles, 'manager' as const, 'sales' as const] : actor.roles;
  return Promise.all(
    plansFor(actor)
      .filter(([who]) => actor.confirmed && holdsRole({ roles }, ...who))
      .map(async ([, label, resource, filter, more]) => {
        const count = await LISTS[resource].count(context, filter);
        return { label, count, resource, filter, isWarning: false, task: null, ...more };
      }),
  );
}

async function engineersLoad(context: Context): Promise<Dashboard['load']> {
  const { today } = context.actor;
  const roster = await loadRoster(
    context,
    today,
    addDays(today, LOAD_DAYS - 1),
    allOf(withRole('engineer'), withAccessOn(today)),
  );
  return roster.map(({ id, name, days }) => ({ id, name, ...supplyOf(days) }));
}

async function salesTrend({ db, actor }: Context): Promise<Dashboard['sales']> {
  const { timeZone } = await loadFirm(db);
  const first = addMonths(firstOfMonth(actor.today), 1 - SALES_MONTHS);
  const months = Array.from({ length: SALES_MONTHS }, (_, index) => ({
    month: addMonths(first, index),
    sent: 0,
    won: 0,
  }));
  const sent = await db
    .select({ sentAt: quotes.sentAt, status: quotes.status })
    .from(quotes)
    .where(
      allOf(
        quoteScope.where(actor),
        ne(quotes.status, 'superseded'),
        gte(quotes.sentAt, `${addDays(first, -1)}T00:00:00Z`),
      ),
    );
  for (const { sentAt, status } of sent) {
    const sentIn = sentAt && firstOfMonth(dateIn(timeZone, sentAt));
    const tally = months.find(({ month }) => month === sentIn);
    if (!tally) continue;
    tally.sent += 1;
    if (status === 'accepted' || status === 'converted') tally.won += 1;
  }
  return months;
}

export const dashboardRead: Module = {
  routes: [
    read(portalCalls['GET /app/dashboardv2'], { roles: ROLES }, async ({ context }) => ({
      dashboard: {
        figures: await figuresFor(context),
        firstRun: holdsRole(context.actor, 'admin') ? await firstRun(context) : null,
        load: actsAs(context.actor, 'manager') ? await engineersLoad(context) : null,
        sales: actsAs(context.actor, ...SELLERS) ? await salesTrend(context) : null,
      },
    })),
  ],
};
