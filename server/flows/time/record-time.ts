import { timeCalls } from '@contract/calls/time';
import { addDays, formatDate, mondayOf, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { sumOf } from '@contract/money';
import { TEAM } from '@contract/roles';
import type { NewTimeEntry, TimesheetInput } from '@contract/schemas/time';
import { assessmentScope, loadAssessmentAsInsider } from '../../access/assessments';
import { loadFirm } from '../../access/firm';
import { userScope } from '../../access/users';
import { confirmWeek, timeEntryResource } from '../../modules/time';
import type { Context, Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { ApiError, conflict, invalid } from '../../platform/errors';
import { command, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import type { AssessmentRow } from '../../schema/assessments';
import type { TimeEntryRow } from '../../schema/time';
import { effortOf } from './effort';
import { entriesOfWeek, stampOf, timesheetOf, weekOfTeam } from './timesheet';

const notYet = (): string => t('Hours can be entered only up to today.');

/** An engineer sees no other member of staff, so only a manager can name one. */
async function whose(context: Context, userId = context.actor.userId): Promise<string> {
  const { id, accountType } = await userScope.load(context, userId);
  if (accountType !== 'staff') throw invalid({ userId: t('Choose one of the firm’s people.') });
  return id;
}

async function addEntry(
  work: Work,
  assessment: AssessmentRow,
  userId: string,
  on: CalendarDate,
  hours: number,
): Promise<TimeEntryRow> {
  const { id, customerId, stage, name } = assessment;
  if (stage === 'unscheduled')
    throw conflict(t('“{name}” is in the state “unscheduled”, so no time can be entered for it.', { name }));
  const { hoursPerDay } = (await loadFirm(work.db)).settings;
  return timeEntryResource.insert(work, { userId, customerId, on, hours, hoursPerDay, assessmentId: id, roundKey: id });
}

/** Runs a change to one person's week, and tells the managers of each assessment that it takes past the days sold. */
async function changeWeek(
  work: Work,
  userId: string,
  weekOf: CalendarDate,
  touched: AssessmentRow[],
  change: () => Promise<void>,
): Promise<string[]> {
  await lockName(work.db, `time:${userId}`);
  const wasOver = new Set<string>();
  for (const { id } of touched) if ((await effortOf(work, id)).warning) wasOver.add(id);
  await change();
  const entries = await entriesOfWeek(work, userId, weekOf);
  const overfull = entries.find(({ on }) => sumOf(entries.map((each) => (each.on === on ? each.hours : 0))) > 24);
  if (overfull) throw invalid({ hours: t('{on} would have more than 24 hours.', { on: formatDate(overfull.on) }) });

  const warnings: string[] = [];
  for (const assessment of touched) {
    const { warning } = await effortOf(work, assessment.id);
    if (warning) warnings.push(`${assessment.name}: ${warning}`);
    await work.record(
      `assessment.${warning && !wasOver.has(assessment.id) ? 'overrunning' : 'time-entered'}`,
      assessment,
    );
  }
  return warnings;
}

async function enterTime(
  work: Work,
  id: string,
  { on, hours, ...input }: NewTimeEntry,
): Promise<{ entryId: string; warnings: string[] }> {
  const assessment = await loadAssessmentAsInsider(work, id);
  const userId = await whose(work, input.userId);
  if (on > work.actor.today) throw invalid({ on: notYet() });
  let entryId = '';
  const warnings = await changeWeek(work, userId, mondayOf(on), [assessment], async () => {
    entryId = (await addEntry(work, assessment, userId, on, hours)).id;
  });
  return { entryId, warnings };
}

async function setHours(
  work: Work,
  assessment: AssessmentRow,
  userId: string,
  weekOf: CalendarDate,
  week: number[],
): Promise<void> {
  const entries = (await entriesOfWeek(work, userId, weekOf)).filter(
    ({ assessmentId }) => assessmentId === assessment.id,
  );
  for (const [day, hours] of week.entries()) {
    const on = addDays(weekOf, day);
    const present = entries.filter((entry) => entry.on === on);
    if (Math.abs(hours - sumOf(present.map((entry) => entry.hours))) < 0.005) continue;
    if (on > work.actor.today) throw invalid({ hours: notYet() });
    const kept = hours > 0 ? present.shift() : undefined;
    for (const entry of present) await timeEntryResource.remove(work, entry);
    if (kept) await timeEntryResource.save(work, kept, { hours }, 'updated');
    else if (hours > 0) await addEntry(work, assessment, userId, on, hours);
  }
}

async function saveWeek(
  work: Work,
  userId: string,
  weekOf: CalendarDate,
  { stamp, rows }: TimesheetInput,
): Promise<string[]> {
  if (weekOf > work.actor.today) throw invalid({ weekOf: notYet() });
  if (new Set(rows.map(({ assessmentId }) => assessmentId)).size < rows.length)
    throw invalid({ rows: t('Name each assessment only once.') });
  const touched: AssessmentRow[] = [];
  for (const { assessmentId } of rows) touched.push(await loadAssessmentAsInsider(work, assessmentId));
  return changeWeek(work, userId, weekOf, touched, async () => {
    if (stamp !== undefined && stamp !== stampOf(await entriesOfWeek(work, userId, weekOf)))
      throw new ApiError(409, 'stale-version', t('This week’s hours were changed while you had it open.'));
    for (const [index, assessment] of touched.entries())
      await setHours(work, assessment, userId, weekOf, rows[index]?.hours ?? []);
    await confirmWeek(work, userId, weekOf);
  });
}

export const recordTimeFlow: Module = {
  routes: [
    command(
      timeCalls['POST /assessments/:id/time'],
      { roles: TEAM, subject: assessmentScope },
      async ({ work, params, body }) => {
        const { entryId, warnings } = await enterTime(work, params.id, body);
        return { entry: await timeEntryResource.show(work, entryId), warnings };
      },
    ),
    read(timeCalls['GET /timesheet'], { roles: TEAM }, async ({ context, query }) => ({
      timesheet: await timesheetOf(
        context,
        await whose(context, query.userId),
        mondayOf(query.weekOf ?? context.actor.today),
      ),
    })),
    command(timeCalls['POST /timesheet'], { roles: TEAM }, async ({ work, body }) => {
      const [userId, weekOf] = [await whose(work, body.userId), mondayOf(body.weekOf)];
      const warnings = await saveWeek(work, userId, weekOf, body);
      return { timesheet: await timesheetOf(work, userId, weekOf), warnings };
    }),
    read(timeCalls['GET /timesheets'], { roles: ['manager'] }, async ({ context, query }) => ({
      people: await weekOfTeam(context, mondayOf(query.weekOf)),
    })),
  ],
};
