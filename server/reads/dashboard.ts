import { eq, gte, ne } from 'drizzle-orm';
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
import { services } from '../schema/catalog';
import { customers } from '../schema/companies';
import { imports } from '../schema/imports';
import { quotes } from '../schema/quotes';
import { users } from '../schema/users';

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
type Plan = [roles: readonly Role[], label: string, list: keyof typeof LISTS, filter: Tile['filter'], isWarning?: true];

function plansFor(actor: Actor): Plan[] {
  const { userId } = actor;
  const own: Tile['filter'] = actsAs(actor, 'manager') ? {} : { bookedFor: userId };
  const status = OPEN_STATUSES;
  return [
    [CUSTOMER_ROLES, t('Open findings'), 'findings', { status }],
    [CUSTOMER_ROLES, t('Critical or high'), 'findings', { status, severity: ['critical', 'high'] }, true],
    [CUSTOMER_ROLES, t('Past their deadline'), 'findings', { deadline: 'overdue' }, true],
    [CUSTOMER_ROLES, t('Due within 14 days'), 'findings', { deadline: 'soon' }],
    [CUSTOMER_ROLES, t('Assigned to you'), 'findings', { status, assigneeId: [userId] }],
    [['customer-admin'], t('Tests to authorize'), 'assessments', { stage: ['scheduled'], authorized: 'false' }, true],
    [['manager'], t('Late assessments'), 'assessments', { late: 'true' }, true],
    [['manager'], t('To schedule'), 'assessments', { stage: ['unscheduled'] }],
    [['manager'], t('Awaiting authorization'), 'assessments', { stage: ['scheduled'], authorized: 'false' }],
    [['manager', 'engineer'], t('Being tested'), 'assessments', { stage: ['testing'], ...own }],
    [['engineer'], t('Findings in draft'), 'findings', { writing: ['draft'] }],
    [['manager', 'engineer'], t('Retests waiting'), 'retests', { status: ['waiting'] }],
    [['manager', 'engineer'], t('Retests overdue'), 'retests', { overdue: ['true'] }, true],
    [['manager', 'proofreader'], t('To proofread'), 'assessments', { stage: ['draft'] }],
    [['proofreader'], t('Coming to you'), 'assessments', { stage: ['scheduled', 'testing'], proofreaderId: [userId] }],
    [SELLERS, t('Requests to quote'), 'requests', { status: ['open'], isWithSeller: 'true' }],
    [SELLERS, t('Draft quotes'), 'quotes', { status: ['draft'] }],
    [SELLERS, t('Quotes awaiting an answer'), 'quotes', { status: ['sent'] }],
    [SELLERS, t('Quotes to convert'), 'quotes', { status: ['accepted'] }],
    [SELLERS, t('Renewals in 90 days'), 'subscriptions', { endsWithinDays: '90' }],
  ];
}

/** Each figure is counted by the very list that it links to. */
function figuresFor(context: Context): Promise<Tile[]> {
  const { actor } = context;
  const roles = holdsRole(actor, 'admin') ? [...actor.roles, 'manager' as const, 'sales' as const] : actor.roles;
  return Promise.all(
    plansFor(actor)
      .filter(([who]) => actor.confirmed && holdsRole({ roles }, ...who))
      .map(async ([, label, resource, filter, isWarning = false]) => {
        const count = await LISTS[resource].count(context, filter);
        return { label, count, resource, filter, isWarning };
      }),
  );
}

async function firstRun({ db, actor }: Context): Promise<Dashboard['firstRun']> {
  const { branding } = await loadFirm(db);
  const colleagues = allOf(eq(users.accountType, 'staff'), ne(users.id, actor.userId));
  const [customerCount, quoteCount] = [await db.$count(customers), await db.$count(quotes)];
  // The starter catalog counts once the firm has changed it, or has quoted from it.
  const hasCatalog = quoteCount + (await db.$count(services, ne(services.version, 1))) > 0;
  const steps: [label: string, action: string, path: string, done: boolean][] = [
    [
      t('Add your logo and color'),
      t('Set branding'),
      'settings/company?tab=branding',
      Object.keys(branding).length > 0,
    ],
    [t('Check your services and day rates'), t('Open the catalog'), 'settings/admin?tab=catalog', hasCatalog],
    [
      t('Bring your library and past projects'),
      t('Move in'),
      'imports',
      quoteCount + (await db.$count(imports, eq(imports.status, 'done'))) > 0,
    ],
    [t('Invite a colleague'), t('Open users'), 'users', (await db.$count(users, colleagues)) > 0],
    [t('Add your first customer'), t('Open customers'), 'customers', customerCount > 0],
    [t('Write your first quote'), t('Open quotes'), 'quotes', quoteCount > 0],
  ];
  if (steps.every(([, , , done]) => done)) return null;
  return steps.map(([label, action, path, done]) => ({ label, action, path: `/app/${path}`, done }));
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
