import { eq } from 'drizzle-orm';
import { addDays, type CalendarDate } from '@contract/dates';
import { sumOf } from '@contract/money';
import type { Suggestion } from '@contract/schemas/capacity';
import type { Context } from '../../platform/context';
import { bookings } from '../../schema/assessments';
import { spanOf } from './replan';
import { canTest, daysOfStints, loadRoster, type Booked, type Engineer, type Workday } from './roster';

const LOOK_AHEAD_DAYS = 365;
const [SINGLES, PAIRS] = [3, 1];
/** Less than this is not worth sharing between two. */
const LEAST_DAYS_FOR_A_PAIR = 6;
const CANDIDATES_FOR_A_PAIR = 6;

export interface Need {
  assessmentId: string;
  days: number;
  serviceIds: string[];
  from: CalendarDate;
}

const named = (team: Engineer[]): Suggestion['engineers'] => team.map(({ id, name }) => ({ id, name }));

/** The first unbroken stretch in which none of them has anything else, and which has enough working days. */
function earliestFor(team: Engineer[], { assessmentId, days: needed }: Need): Suggestion | undefined {
  const isOther = (booking: Booked): boolean =>
    booking.heldForRoundId !== assessmentId && !(booking.kind === 'testing' && booking.assessmentId === assessmentId);
  let stretch: Workday[] = [];
  for (const index of team[0]?.days.keys() ?? []) {
    const day = team.flatMap(({ days }) => days[index] ?? []);
    if (day.some((each) => each.bookings.some(isOther))) stretch = [];
    else if (stretch.length > 0 || day.every(({ available }) => available > 0)) stretch.push(...day);
    const days = sumOf(stretch.map(({ available }) => available));
    const [first, last] = [stretch[0], stretch.at(-1)];
    if (!first || !last || days < needed) continue;
    const holidays = [...new Set(stretch.flatMap(({ holiday }) => holiday || []))];
    const afternoons = sumOf(day.map(({ available }) => Math.max(0, available - 0.5)));
    const endsAtNoon = afternoons > 0 && days - afternoons >= needed;
    const span = { startsOn: first.on, endsOn: last.on, endsAtNoon };
    return { ...span, engineers: named(team), days: endsAtNoon ? days - afternoons : days, holidays, isHeld: false };
  }
  return undefined;
}

async function heldFor(context: Context, assessmentId: string, roster: Engineer[]): Promise<Suggestion[]> {
  const held = await context.db.select().from(bookings).where(eq(bookings.heldForRoundId, assessmentId));
  const team = roster.filter(({ id }) => held.some(({ userId }) => userId === id));
  if (team.length === 0 || spanOf(held).startsOn < context.actor.today) return [];
  const span = spanOf(held);
  const counted = await daysOfStints(
    context,
    team.map(({ id }) => ({ userId: id, ...span })),
  );
  return [{ ...span, ...counted, engineers: named(team), endsAtNoon: false, isHeld: true }];
}

/** What was held for it, then whoever would finish first. */
export async function suggest(context: Context, need: Need): Promise<Suggestion[]> {
  const roster = await loadRoster(context, need.from, addDays(need.from, LOOK_AHEAD_DAYS));
  const soonest = (teams: Engineer[][]): Suggestion[] =>
    teams.flatMap((team) => earliestFor(team, need) ?? []).toSorted((a, b) => a.endsOn.localeCompare(b.endsOn));
  const skilled = roster.filter((engineer) => canTest(engineer, need.serviceIds));
  const singles = soonest(skilled.map((engineer) => [engineer]));
  const ready = singles
    .slice(0, CANDIDATES_FOR_A_PAIR)
    .flatMap(({ engineers }) => skilled.filter(({ id }) => id === engineers[0]?.id));
  const pairs =
    need.days < LEAST_DAYS_FOR_A_PAIR
      ? []
      : soonest(ready.flatMap((one, index) => ready.slice(index + 1).map((other) => [one, other])));
  const found = [
    ...singles.slice(0, SINGLES),
    ...pairs.filter(({ days }) => days === need.days).slice(0, PAIRS),
  ].toSorted((a, b) => a.endsOn.localeCompare(b.endsOn));
  return [...(await heldFor(context, need.assessmentId, roster)), ...found];
}
