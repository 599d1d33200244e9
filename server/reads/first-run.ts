import { desc, eq, inArray, ne } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { STAGES, stagesUpTo, type Stage } from '@contract/lifecycles/assessments';
import type { Dashboard } from '@contract/schemas/insights';
import { loadFirm } from '../access/firm';
import type { Context } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { assessments, authorizations, reviews } from '../schema/assessments';
import { services } from '../schema/catalog';
import { customers } from '../schema/companies';
import { imports } from '../schema/imports';
import { quotes } from '../schema/quotes';
import { users } from '../schema/users';

type Step = NonNullable<Dashboard['firstRun']>[number];

async function settingUp({ db, actor }: Context, hasSold: boolean): Promise<Step[]> {
  const { branding, settings } = await loadFirm(db);
  const colleagues = allOf(eq(users.accountType, 'staff'), ne(users.id, actor.userId));
  return [
    {
      label: t('Add your logo and color'),
      hint: t('They mark the portal, your mail and every document.'),
      action: t('Set branding'),
      path: '/app/settings/company?tab=branding',
      done: Object.keys(branding).length > 0,
    },
    {
      label: t('Check your services and day rates'),
      hint: t('Quotes are priced from them. A starter catalog is there to change.'),
      action: t('Open the catalog'),
      path: '/app/settings/admin?tab=catalog',
      done: hasSold || (await db.$count(services, ne(services.version, 1))) > 0,
    },
    {
      label: t('Bring your library and past projects'),
      hint: t('Skip this if you have nothing to bring.'),
      action: t('Move in'),
      path: '/app/imports',
      done: hasSold || (await db.$count(imports, eq(imports.status, 'done'))) > 0,
    },
    {
      label: t('Invite a colleague'),
      hint: t('Nobody approves a report that they submitted. A firm of one switches the two-person rule off.'),
      action: t('Open users'),
      path: '/app/users',
      done: !settings.twoPersonRule || (await db.$count(users, colleagues)) > 0,
    },
  ];
}

/** The way from an empty firm to its first report. Each step leads to the record that has come furthest. */
export async function firstRun(context: Context): Promise<Dashboard['firstRun']> {
  const { db } = context;
  const [approval] = await db.select({ id: reviews.id }).from(reviews).where(eq(reviews.approved, true)).limit(1);
  if (approval) return null;

  // Past projects that were moved in are delivered or closed, and are no step on this way.
  const underWay = await db
    .select({ id: assessments.id, stage: assessments.stage })
    .from(assessments)
    .where(inArray(assessments.stage, stagesUpTo('draft')))
    .orderBy(assessments.createdAt, assessments.number);
  const [test] = underWay.toSorted((a, b) => STAGES.indexOf(b.stage) - STAGES.indexOf(a.stage));
  const reached = (stage: Stage): boolean => test !== undefined && STAGES.indexOf(test.stage) >= STAGES.indexOf(stage);
  const [quote] = await db.select({ id: quotes.id }).from(quotes).orderBy(desc(quotes.createdAt)).limit(1);
  const hasSold = Boolean(quote ?? test);
  const onTest = { action: t('Open the assessment'), path: test ? `/app/assessments/${test.id}` : '/app/assessments' };

  return [
    ...(await settingUp(context, hasSold)),
    {
      label: t('Add your first customer'),
      hint: t('Your own firm will do for a trial run.'),
      action: t('Open customers'),
      path: '/app/customers',
      done: (await db.$count(customers)) > 0,
    },
    {
      label: t('Write your first quote'),
      hint: t('Choose a service, and answer its scoping questions.'),
      action: t('New quote'),
      path: '/app/quotes/create',
      done: hasSold,
    },
    {
      label: t('Turn the quote into work'),
      hint: t('Send it, record that it was accepted, and convert it.'),
      action: t('Open the quote'),
      path: quote ? `/app/quotes/${quote.id}` : '/app/quotes',
      done: reached('unscheduled'),
    },
    {
      ...onTest,
      label: t('Schedule the test'),
      hint: t(
        'Name the project’s targets, then choose the dates and an engineer. If you test too, give yourself that role.',
      ),
      done: reached('scheduled'),
    },
    {
      ...onTest,
      label: t('Have it authorized'),
      hint: t('The customer signs in the portal, or you record a signed paper.'),
      done: test !== undefined && (await db.$count(authorizations, eq(authorizations.assessmentId, test.id))) > 0,
    },
    {
      ...onTest,
      label: t('Test, and write it up'),
      hint: t('Start the test, add findings and a summary, and submit the report.'),
      done: reached('draft'),
    },
    {
      ...onTest,
      label: t('Deliver your first report'),
      hint: t('Approving it makes the PDF and the Word file, and tells the customer.'),
      done: false,
    },
  ];
}
