import { z } from 'zod';
import { defineCalls } from '../call';
import { Capacity, Suggestion, VersionedPattern, WorkPatternChanges, Workdays } from '../schemas/capacity';
import { CalendarDate, Id } from '../schemas/common';

export const capacityCalls = defineCalls({
  'GET /capacity': {
    summary: 'Thirteen weeks of free days, against work that is sold or quoted',
    query: z.object({ serviceId: Id.optional().describe('Only this service’s work, and those who can test it') }),
    reply: { capacity: Capacity },
  },
  'GET /workdays': {
    summary: 'Each engineer’s days off and free days, in the four weeks from a day',
    query: z.object({ from: CalendarDate }),
    reply: { people: z.array(Workdays) },
  },
  'GET /assessments/:id/suggestions': {
    summary: 'The earliest engineers and dates that fit the days sold',
    query: z.object({ from: CalendarDate.optional() }),
    reply: { days: z.number(), isSold: z.boolean(), suggestions: z.array(Suggestion) },
  },
  'POST /users/:id/workpattern': {
    summary: 'Set an engineer’s country, working week and skills',
    body: WorkPatternChanges,
    reply: { pattern: VersionedPattern },
  },
  'GET /holidayregions': {
    summary: 'The countries and regions whose public holidays are known',
    reply: { regions: z.array(z.object({ id: z.string(), name: z.string() })) },
  },
});

declare module '../api' {
  interface Declared {
    capacityCalls: typeof capacityCalls;
  }
}
