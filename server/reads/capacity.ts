import { eq } from 'drizzle-orm';
import { capacityCalls } from '@contract/calls/capacity';
import { addDays, daysBetween, mondayOf, type CalendarDate } from '@contract/dates';
import { sumOf } from '@contract/money';
import { actsAs, TEAM } from '@contract/roles';
import { CAPACITY_WEEKS, type Capacity, type Supply } from '@contract/schemas/capacity';
import { BOARD_ROLES } from '@contract/work-board';
import { assessmentScope } from '../access/assessments';
import { userScope } from '../access/users';
import { canTest, ENGINEERS, loadRoster, suggest, supplyOf } from '../modules/bookings';
import type { Context } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { read } from '../platform/http/route';
import type { Module } from '../platform/module';
import { orderItems, orders } from '../schema/orders';
import { projectServices } from '../schema/projects';
import { askedFor, requests } from '../schema/requests';
import { waitingWork, type Demand } from './demand';

const CALENDAR_DAYS = 28;
const DAYS_OF_UNBILLED_WORK = 5;

/** Adds work to the weeks at one person's pace, from the day on which it is expected. Returns the days that fit. */
function spread({ days, expectedOn }: Demand, monday: CalendarDate, weeks: number[]): number {
  const start = daysBetween(monday, expectedOn);
  let left = days;
  for (let week = Math.floor(start / 7); week < CAPACITY_WEEKS && left > 0; week += 1) {
    const taken = Math.min(left, Math.max(0, 5 - Math.max(0, start - week * 7)));
    weeks[week] = (weeks[week] ?? 0) + taken;
    left -= taken;
  }
  return days - left;
}

async function capacityOf(context: Context, serviceId?: string): Promise<Capacity> {
  const { today } = context.actor;
  const monday = mondayOf(today);
  const last = addDays(monday, CAPACITY_WEEKS * 7 - 1);
  const [roster, expected] = await Promise.all([
    loadRoster(context, today, last),
    waitingWork(context, last, serviceId),
  ]);
  const mondays = Array.from({ length: CAPACITY_WEEKS }, (_, week) => addDays(monday, week * 7));
  const past = daysBetween(monday, today);
  const people = roster
    .filter((engineer) => canTest(engineer, serviceId ? [serviceId] : []))
    .map(({ id, name, pattern, days }) => {
      const weeks = mondays.map((_, week) => supplyOf(days.slice(Math.max(0, week * 7 - past), week * 7 + 7 - past)));
      return { id, name, pattern, weeks };
    });
  const demand: Record<Demand['resource'], number[]> = { assessments: [], quotes: [] };
  const waiting = expected
    .map((work) => ({ ...work, days: spread(work, monday, demand[work.resource]) }))
    .filter(({ days }) => days > 0);

  const weeks = mondays.map((startsOn, week) => {
    const supply = (part: keyof Supply): number => sumOf(people.map((person) => person.weeks[week]?.[part] ?? 0));
    return {
      ...{ startsOn, sold: demand.assessments[week] ?? 0, quoted: demand.quotes[week] ?? 0 },
      ...{
        available: supply('available'),
        booked: supply('booked'),
        tentative: supply('tentative'),
        free: supply('free'),
      },
    };
  });
  return { weeks, waiting, people: actsAs(context.actor, 'manager') ? people : [] };
}

async function suggestionsFor(context: Context, id: string, from?: CalendarDate) {
  const { db, actor } = context;
  const { projectId } = await assessmentScope.load(context, id);
  const sold = await db
    .select({ days: orderItems.days, serviceId: orderItems.serviceId, termStartsOn: orders.termStartsOn })
    .from(orderItems)
    .innerJoin(orders, eq(orders.id, orderItems.orderId))
    .where(eq(orderItems.assessmentId, id));
  const tested =
    sold.length > 0 ? sold : await db.select().from(projectServices).where(eq(projectServices.projectId, projectId));
  const [request] = await db.select().from(requests).where(askedFor(id));
  const soldDays = sumOf(sold.map(({ days }) => days));
  const limits = from ? [from] : [request?.earliestOn ?? addDays(actor.today, 1), sold[0]?.termStartsOn ?? actor.today];
  const need = {
    ...{ assessmentId: id, days: soldDays || DAYS_OF_UNBILLED_WORK },
    serviceIds: tested.flatMap(({ serviceId }) => serviceId ?? []),
    from: limits.reduce((latest, day) => (day > latest ? day : latest), actor.today),
  };
  return { days: need.days, isSold: soldDays > 0, suggestions: await suggest(context, need) };
}

export const capacityRead: Module = {
  routes: [
    read(capacityCalls['GET /capacity'], { roles: BOARD_ROLES }, async ({ context, query }) => ({
      capacity: await capacityOf(context, query.serviceId),
    })),
    read(
      capacityCalls['GET /assessments/:id/suggestions'],
      { roles: ['manager'], subject: assessmentScope },
      ({ context, params, query }) => suggestionsFor(context, params.id, query.from),
    ),
    read(capacityCalls['GET /workdays'], { roles: TEAM }, async ({ context, query: { from } }) => {
      const { actor } = context;
      const roster = await loadRoster(
        context,
        from,
        addDays(from, CALENDAR_DAYS - 1),
        allOf(ENGINEERS, userScope.where(actor)),
      );
      return {
        people: roster.map(({ id, days }) => ({
          id,
          freeDays: supplyOf(days.filter(({ on }) => on >= actor.today)).free,
          daysOff: days.filter(({ available, holiday }) => available === 0 || holiday),
        })),
      };
    }),
  ],
};
