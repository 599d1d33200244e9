import { z } from 'zod';
import { defineCalls } from '../call';
import { timeEntryRecords } from '../records/time';
import { CalendarDate, Id, Reference, Warnings } from '../schemas/common';
import { Effort, NewTimeEntry, Timesheet, TimesheetInput } from '../schemas/time';

export const timeCalls = defineCalls({
  'POST /assessments/:id/time': {
    summary: 'Add hours that were worked on an assessment',
    body: NewTimeEntry,
    reply: { ...timeEntryRecords.reply, warnings: Warnings },
  },
  'GET /assessments/:id/effort': { summary: 'An assessment’s days sold, booked and worked', reply: { effort: Effort } },
  'GET /timesheet': {
    summary: 'A week’s hours. Days that are not confirmed yet are filled in from the bookings',
    query: z.object({ weekOf: CalendarDate.optional(), userId: Id.optional() }),
    reply: { timesheet: Timesheet },
  },
  'POST /timesheet': {
    summary: 'Save a week’s hours, and confirm them up to today',
    body: TimesheetInput,
    reply: { timesheet: Timesheet, warnings: Warnings },
  },
  'GET /timesheets': {
    summary: 'Each engineer’s hours in a week, and whether any booked day is unconfirmed',
    query: z.object({ weekOf: CalendarDate }),
    reply: { people: z.array(Reference.extend({ hours: z.number(), isOpen: z.boolean() })) },
  },
});

declare module '../api' {
  interface Declared {
    timeCalls: typeof timeCalls;
  }
}
