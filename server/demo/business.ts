import { eq } from 'drizzle-orm';
import { addDays, daysBetween, mondayOf } from '@contract/dates';
import { changeFirm } from '../modules/firm';
import { addBooking } from '../flows/scheduling/book-days';
import { schedule } from '../flows/scheduling/schedule-assessment';
import { convertQuote } from '../flows/selling/convert-quote';
import { assessmentResource, checklistResource } from '../modules/assessments';
import { loadRoster, setWorkPattern, suggest } from '../modules/bookings';
import { customerResource } from '../modules/customers';
import { earnRound } from '../modules/orders';
import { acceptQuote, createQuote, declineQuote, sendQuote } from '../modules/quotes';
import { confirmWeek, costRateResource, timeEntryResource } from '../modules/time';
import { theRow } from '../platform/database/sql';
import { assessments, type AssessmentRow } from '../schema/assessments';
import { plans } from '../schema/catalog';
import { checklistSteps } from '../schema/preparation';
import { quoteLines } from '../schema/quotes';
import { lineFor } from './selling';
import type { World } from './world';

// The rest of the firm's year: steady customers whose rounds have dates, hours and money, and no findings or reports.

const RETAINERS = [
  {
    name: 'Orchard Mutual',
    industry: 'Financial services',
    vendor: 'house',
    service: 'Web application test',
    answers: [6, 150, 'source'],
    quoted: -352,
  },
  {
    name: 'Pinnacle Rail',
    industry: 'Logistics',
    vendor: 'bluepine',
    service: 'Internal network test',
    answers: [900, true],
    quoted: -340,
  },
  {
    name: 'Quarry Lane Games',
    industry: 'Media',
    vendor: 'house',
    service: 'API test',
    answers: [4, 110],
    quoted: -322,
  },
  {
    name: 'Riverbend Water',
    industry: 'Energy and utilities',
    vendor: 'northgate',
    service: 'External network test',
    answers: [200],
    quoted: -296,
  },
  {
    name: 'Saltmarsh Telecom',
    industry: 'Telecommunications',
    vendor: 'bluepine',
    service: 'Cloud configuration review',
    answers: [8, true],
    quoted: -268,
  },
  {
    name: 'Thistle Learning',
    industry: 'Education',
    vendor: 'house',
    service: 'Web application test',
    answers: [5, 120, 'accounts'],
    quoted: -236,
  },
  {
    name: 'Umber Clinics',
    industry: 'Healthcare',
    vendor: 'northgate',
    service: 'Internal network test',
    answers: [700, true],
    quoted: -205,
  },
  {
    name: 'Vantage Steel',
    industry: 'Manufacturing',
    vendor: 'house',
    service: 'Internal network test',
    answers: [500, false],
    quoted: -150,
    isLost: true,
  },
  {
    name: 'Willow Airways',
    industry: 'Logistics',
    vendor: 'house',
    service: 'API test',
    answers: [2, 60],
    quoted: -24,
    isLost: true,
  },
];
const DAYS_BETWEEN_ROUNDS = 75;
const HOURS_BY_TURN = [8, 8, 7.5, 8, 8, 7, 8, 8.5, 8, 8, 6];

export async function describeTeam(world: World): Promise<void> {
  const work = world.as('admin', -380);
  await changeFirm(work, undefined, ({ settings }) => ({ settings: { ...settings, holidayRegion: 'US' } }));
  await setWorkPattern(work, world.id('second-engineer'), { week: [1, 1, 1, 1, 0.5, 0, 0] });
  await setWorkPattern(work, world.id('third-engineer'), { region: 'CA-ON' });
  const rate = (dollars: number, day: number, userId: string | null = null) => ({
    userId,
    currency: 'USD',
    dayCost: dollars * 100,
    startsOn: mondayOf(world.date(day)),
  });
  await costRateResource.insertAll(work, [
    rate(610, -400),
    rate(640, -180),
    rate(720, -400, world.id('engineer')),
    rate(760, -180, world.id('engineer')),
  ]);
}

/** Books a round where the calendar has room, if that is in the past, and closes it. */
async function workRound(world: World, round: AssessmentRow, days: number, from: number): Promise<void> {
  const need = { assessmentId: round.id, days, serviceIds: [], from: world.date(from) };
  const alone = (await suggest(world.as('manager', from), need)).filter(({ engineers }) => engineers.length === 1);
  // Not always the quickest, who would get all of the work.
  const found = alone
    .toSorted((a, b) => a.startsOn.localeCompare(b.startsOn) || b.endsOn.localeCompare(a.endsOn))
    .at(from % 2 === 0 ? 0 : 1);
  const delivered = daysBetween(world.date(0), found?.endsOn ?? world.date(0)) + 4;
  if (!found || delivered > -3) return;
  const { startsOn, endsOn, endsAtNoon, engineers } = found;
  await schedule(world.as('manager', from - 7), round.projectId, {
    assessmentId: round.id,
    startsOn,
    endsOn,
    endsAtNoon,
    engineerIds: engineers.map(({ id }) => id),
  });
  const work = world.as('manager', delivered);
  const executiveSummary = 'Sample data: this round is here for its dates, hours and price, and has no report.';
  await checklistResource.saveAll(work, eq(checklistSteps.assessmentId, round.id), { state: 'done' }, 'ticked');
  await assessmentResource.saveAll(work, eq(assessments.id, round.id), { stage: 'closed', executiveSummary }, 'closed');
  await earnRound(work, round.id);
}

export async function addRetainers(world: World): Promise<void> {
  const plan = theRow(await world.asSystem(0).db.select().from(plans).where(eq(plans.name, 'Quarterly')));
  for (const [index, { name, industry, vendor, service, answers, quoted, isLost }] of RETAINERS.entries()) {
    const work = world.as('sales', quoted);
    const customer = await customerResource.insert(work, { name, industry, vendorId: world.id(vendor) });
    const quote = await createQuote(work, customer.id, {
      ...{ planId: plan.id, lines: [await lineFor(work, service, answers)] },
      schedule: [{ due: index % 3 === 0 ? 'monthly' : 'delivery', percent: 100 }],
    });
    await sendQuote(work, quote.id);
    if (isLost) {
      await declineQuote(world.as('sales', quoted + 9), quote.id, 'They chose another firm.');
      continue;
    }
    await acceptQuote(world.as('sales', quoted + 5), quote.id, { name: 'Head of security' });
    await convertQuote(world.as('sales', quoted + 6), quote.id);
    const { days } = theRow(await work.db.select().from(quoteLines).where(eq(quoteLines.quoteId, quote.id)));
    for (const round of await work.db
      .select()
      .from(assessments)
      .where(eq(assessments.customerId, customer.id))
      .orderBy(assessments.number))
      await workRound(world, round, days, quoted + 14 + (round.number - 1) * DAYS_BETWEEN_ROUNDS);
  }
}

/** Every week but this one is confirmed, much as it was booked. */
export async function addHours(world: World): Promise<void> {
  const work = world.as('manager', 0);
  const owners = new Map((await work.db.select().from(assessments)).map(({ id, customerId }) => [id, customerId]));
  for (const { id: userId, days } of await loadRoster(work, world.date(-365), addDays(mondayOf(world.date(0)), -1))) {
    const entries = days.flatMap(({ on, available, bookings }, turn) => {
      const assessmentId = bookings.find((booking) => booking.assessmentId)?.assessmentId;
      const hours = available * (HOURS_BY_TURN[turn % HOURS_BY_TURN.length] ?? 0);
      return assessmentId && hours > 0
        ? {
            userId,
            on,
            hours,
            assessmentId,
            hoursPerDay: 8,
            roundKey: assessmentId,
            customerId: owners.get(assessmentId),
          }
        : [];
    });
    await timeEntryResource.insertAll(work, entries);
    for (const weekOf of new Set(entries.map(({ on }) => mondayOf(on)))) await confirmWeek(work, userId, weekOf);
  }
  const monday = mondayOf(world.date(63));
  await addBooking(work, {
    kind: 'training',
    userId: world.id('third-engineer'),
    startsOn: monday,
    endsOn: addDays(monday, 2),
  });
  await addBooking(work, {
    kind: 'tentative',
    userId: world.id('third-engineer'),
    quoteId: world.id('kestrel-llm.quote'),
    startsOn: addDays(monday, -14),
    endsOn: addDays(monday, -10),
  });
}
