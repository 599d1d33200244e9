import { defineRecords } from '../resource/records';
import { TEAM } from '../roles';
import { CalendarDate } from '../schemas/common';
import { CostRate, CostRateChanges, TimeEntry } from '../schemas/time';

export const timeEntryRecords = defineRecords('timeentries', {
  readers: TEAM,
  views: [TimeEntry],
  only: 'lists',
  filters: ['userId', 'assessmentId'],
  namedFilters: { from: CalendarDate, to: CalendarDate },
  sort: ['-on', 'user', 'hours'],
});

export const costRateRecords = defineRecords('costrates', {
  readers: ['admin'],
  views: [CostRate],
  filters: ['userId'],
  sort: ['-startsOn', 'user'],
  writes: { admin: CostRateChanges },
  create: { roles: ['admin'], required: ['startsOn', 'currency', 'dayCost'] },
  deleters: ['admin'],
});

declare module '../api' {
  interface Declared {
    timeEntryRecords: typeof timeEntryRecords.calls;
    costRateRecords: typeof costRateRecords.calls;
  }
}
