import { addDays, daysBetween, type CalendarDate } from '@contract/dates';

/** One person's unbroken days. `id` is the booking that they come from. */
export interface Stint {
  id?: string;
  userId: string;
  startsOn: CalendarDate;
  endsOn: CalendarDate;
  isHalfDay?: boolean;
}
type Days = Pick<Stint, 'startsOn' | 'endsOn'>;

export interface Wish extends Days {
  engineerIds: string[];
  endsAtNoon?: boolean;
}

const earliest = (...days: CalendarDate[]): CalendarDate => days.reduce((a, b) => (a < b ? a : b));
const latest = (...days: CalendarDate[]): CalendarDate => days.reduce((a, b) => (a > b ? a : b));
const peopleOf = (stints: Stint[]): string[] => [...new Set(stints.map(({ userId }) => userId))];

export const spanOf = (stints: Stint[]): Days => ({
  startsOn: earliest(...stints.map(({ startsOn }) => startsOn)),
  endsOn: latest(...stints.map(({ endsOn }) => endsOn)),
});

/** In order of their days, with each person's stints that touch made one. */
export function joined(stints: Stint[]): Stint[] {
  const all: Stint[] = [];
  for (const stint of stints.toSorted((a, b) => a.startsOn.localeCompare(b.startsOn))) {
    const last = all.findLast(({ userId }) => userId === stint.userId);
    if (last && !last.isHalfDay === !stint.isHalfDay && stint.startsOn <= addDays(last.endsOn, 1))
      last.endsOn = latest(last.endsOn, stint.endsOn);
    else all.push({ ...stint });
  }
  return all;
}

/** The stints move along when both ends do. The first and the last reach the new ends, and what falls outside goes. */
function fitted(stints: Stint[], old: Days, days: Days): Stint[] {
  if (stints.length === 0) return [];
  const shift = old.endsOn === days.endsOn ? 0 : daysBetween(old.startsOn, days.startsOn);
  const ends = spanOf(stints);
  return stints.map(({ startsOn, endsOn, ...stint }) => ({
    ...stint,
    startsOn: startsOn === ends.startsOn ? days.startsOn : latest(addDays(startsOn, shift), days.startsOn),
    endsOn: endsOn === ends.endsOn ? days.endsOn : earliest(addDays(endsOn, shift), days.endsOn),
  }));
}

/** Newcomers take the places of those who leave, in order. A newcomer with no place to take gets all the days. */
function restaffed(open: Stint[], engineerIds: string[], takers: string[], days: Days): Stint[] {
  const leavers = peopleOf(open).filter((id) => !engineerIds.includes(id));
  const handedOn = open.flatMap((stint) => {
    const place = leavers.indexOf(stint.userId);
    const userId = place < 0 ? stint.userId : (takers[place] ?? takers.at(-1));
    return userId ? [{ ...stint, userId }] : [];
  });
  return [
    ...(open.length > 0 ? fitted(handedOn, spanOf(open), days) : []),
    ...takers.slice(leavers.length).map((userId) => ({ userId, ...days })),
  ].filter(({ startsOn, endsOn }) => startsOn <= endsOn);
}

/**
 * A test's bookings after new dates or people. `today` is given once it has started: the days before it were worked,
 * and stay as they are.
 */
function replanDays(booked: Stint[], wish: Wish, today?: CalendarDate): { worked: Stint[]; coming: Stint[] } {
  const engineerIds = [...new Set(wish.engineerIds)];
  const newcomers = engineerIds.filter((id) => !peopleOf(booked).includes(id));
  const { startsOn, endsOn } = wish;
  if (!today || booked.every((stint) => stint.startsOn >= today))
    return { worked: [], coming: restaffed(booked, engineerIds, newcomers, { startsOn, endsOn }) };

  const worked = booked
    .filter((stint) => stint.startsOn < today)
    .map((stint) => ({ ...stint, endsOn: earliest(stint.endsOn, addDays(today, -1)) }));
  const lastDay = spanOf(booked).endsOn;
  const keepsItsPeople = newcomers.length === 0 && peopleOf(booked).length === engineerIds.length;
  // A test that has overrun goes on with those who held its last day.
  const goesOnFrom = keepsItsPeople ? earliest(today, addDays(lastDay, 1)) : today;
  const open = booked
    .filter((stint) => stint.endsOn >= earliest(today, lastDay))
    .map((stint) => ({
      ...stint,
      startsOn: latest(stint.startsOn, goesOnFrom),
      endsOn: latest(stint.endsOn, goesOnFrom),
    }));
  const resumesOn = spanOf(open).startsOn <= endsOn ? spanOf(open).startsOn : goesOnFrom;
  const isDeserted = !peopleOf(open).some((id) => engineerIds.includes(id));
  const takers = newcomers.length === 0 && isDeserted ? engineerIds : newcomers;
  const days = { startsOn: startsOn >= today ? startsOn : resumesOn, endsOn };
  return { worked, coming: restaffed(open, engineerIds, takers, days) };
}

/** The same, where half of the last day is a stint of its own that follows the end of the test. */
export function replan(booked: Stint[], wish: Wish, today?: CalendarDate): { worked: Stint[]; coming: Stint[] } {
  const isLastMorning = ({ startsOn, isHalfDay }: Stint): boolean =>
    Boolean(isHalfDay) && startsOn === spanOf(booked).endsOn && startsOn >= (today ?? '');
  const endedAtNoon = booked.some(isLastMorning);
  const whole = endedAtNoon
    ? joined(booked.map((stint) => (isLastMorning(stint) ? { ...stint, isHalfDay: false } : stint)))
    : booked;
  const { worked, coming } = replanDays(whole, wish, today);
  if (!(wish.endsAtNoon ?? endedAtNoon)) return { worked, coming };
  const halved = coming.flatMap((stint): Stint[] => {
    if (stint.isHalfDay || stint.endsOn !== wish.endsOn) return [stint];
    if (stint.startsOn === stint.endsOn) return [{ ...stint, isHalfDay: true }];
    const morning = { userId: stint.userId, startsOn: stint.endsOn, endsOn: stint.endsOn, isHalfDay: true };
    return [{ ...stint, endsOn: addDays(stint.endsOn, -1) }, morning];
  });
  return { worked, coming: halved };
}
