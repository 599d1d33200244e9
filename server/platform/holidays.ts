import { DAY_MS } from '@contract/constants';
import { addDays, type CalendarDate } from '@contract/dates';
import { language, t } from '@contract/i18n';
import { baseOf } from '@contract/languages';
import { byName } from '@contract/text';
import { invalid } from './errors';

// The library takes 27 MB, which a firm that has chosen no country is spared.
const library = async () => (await import('date-holidays')).default;

export interface Holiday {
  name: string;
  /** It begins at noon or later. */
  isHalfDay: boolean;
}

const years = new Map<string, Map<CalendarDate, Holiday>>();

/** The public holidays of a country or a part of one, such as `US` or `GB-SCT`, by day. */
export async function publicHolidays(region: string, year: number): Promise<Map<CalendarDate, Holiday>> {
  const known = years.get(`${region} ${year} ${language()}`);
  if (known || !region) return known ?? new Map();
  const [country = '', state] = region.split('-');
  const calendar = new (await library())(
    { country, state },
    { types: ['public'], languages: [baseOf(language()), 'en'] },
  );
  const holidays = new Map<CalendarDate, Holiday>();
  for (const { date, start, end, name } of calendar.getHolidays(year, baseOf(language()))) {
    const length = Math.round((end.getTime() - start.getTime()) / DAY_MS);
    const isHalfDay = date.slice(11, 13) >= '12';
    for (let day = 0; day < Math.max(1, length); day += 1)
      holidays.set(addDays(date.slice(0, 10), day), { name, isHalfDay });
  }
  years.set(`${region} ${year} ${language()}`, holidays);
  return holidays;
}

export async function holidayRegions(): Promise<{ id: string; name: string }[]> {
  const calendar = new (await library())();
  return Object.entries(calendar.getCountries(baseOf(language())))
    .flatMap(([country, name]) => [
      { id: country, name },
      ...Object.entries({ ...calendar.getStates(country, baseOf(language())) }).map(([state, part]) => ({
        id: `${country}-${state}`,
        name: `${name}, ${part}`,
      })),
    ])
    .toSorted(byName);
}

export async function requireHolidayRegion(field: string, region?: string): Promise<void> {
  if (region && !(await holidayRegions()).some(({ id }) => id === region))
    throw invalid({ [field]: t('Choose a country or region from the list.') });
}
