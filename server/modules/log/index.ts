import { between, desc, eq, ne, sql } from 'drizzle-orm';
import { notebookCalls, type NewLogEntry } from '@contract/calls/notebook';
import { DAY_MS, MINUTE_MS } from '@contract/constants';
import { addMilliseconds, formatInstant, type Instant } from '@contract/dates';
import { t } from '@contract/i18n';
import { LOG_MINUTES_AROUND, logRecords } from '@contract/records/log';
import { actsAs, TEAM } from '@contract/roles';
import type { Reference } from '@contract/schemas/common';
import { assessmentScope, loadAssessmentAsTeam } from '../../access/assessments';
import { logScope } from '../../access/collaboration';
import { clientsOf, mailUsers, wantsProjectMail } from '../../access/people';
import type { Actor } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { allOf, lockName, referenceTo, selectable } from '../../platform/database/sql';
import { badRequest, forbidden, invalid } from '../../platform/errors';
import { command, read } from '../../platform/http/route';
import type { Job } from '../../platform/jobs/job';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { logEntries, type LogRow } from '../../schema/notebook';
import { users } from '../../schema/users';
import { judge } from './judge';

const CLOCK_SLACK_MS = 5 * MINUTE_MS;
const AROUND_MS = LOG_MINUTES_AROUND * MINUTE_MS;
const OPEN_TO_COLLEAGUES = ['isCleanedUp', 'isPrinted'];

const mayCorrect = (actor: Actor, { userId }: LogRow): boolean => userId === actor.userId || actsAs(actor, 'manager');

function requirePast({ now }: Context, at = now): void {
  if (at > addMilliseconds(now, CLOCK_SLACK_MS))
    throw invalid({ at: t('This time is in the future. Check your clock.') });
}

/** An entry is never deleted. A correction keeps the old value in its history. */
async function prepareCorrection(work: Work, row: LogRow, changes: Partial<LogRow>): Promise<void> {
  if (Object.keys(changes).every((field) => OPEN_TO_COLLEAGUES.includes(field))) return;
  if (!mayCorrect(work.actor, row)) throw forbidden(t('Only its author or a manager can correct an entry.'));
  requirePast(work, changes.at);
  const corrected = { ...row, ...changes };
  if ((['at', 'source', 'target', 'command'] as const).some((field) => corrected[field] !== row[field]))
    Object.assign(changes, await judge(work, await assessmentScope.load(work, row.assessmentId), corrected));
}

const logResource = defineResource(logRecords, {
  scope: logScope,
  computed: () => ({ user: referenceTo(users, logEntries.userId) }),
  filterBy: {
    around: (at: Instant) => between(logEntries.at, addMilliseconds(at, -AROUND_MS), addMilliseconds(at, AROUND_MS)),
    only: (which: string) =>
      which === 'outside'
        ? ne(logEntries.warning, '')
        : allOf(sql`${logEntries.leftBehind} <> ''`, eq(logEntries.isCleanedUp, false)),
  },
  exported: [
    'at',
    'user',
    'kind',
    'source',
    'target',
    'command',
    'summary',
    'technique',
    'warning',
    'leftBehind',
    'isCleanedUp',
  ],
  bulk: ['isPrinted', 'isCleanedUp'],
  can: (row, actor) => ['mark', ...(mayCorrect(actor, row) ? ['edit'] : [])],
  beforeUpdate: prepareCorrection,
});

/** A start that nobody ended counts for a day. */
async function startsBefore(
  { db }: Context,
  assessmentId: string,
  at: Instant,
): Promise<(LogRow & { user: Reference })[]> {
  const latest = await db
    .selectDistinctOn([logEntries.userId], {
      entry: logEntries,
      user: selectable(referenceTo(users, logEntries.userId)),
    })
    .from(logEntries)
    .where(
      allOf(
        eq(logEntries.assessmentId, assessmentId),
        sql`${logEntries.kind} <> 'action'`,
        between(logEntries.at, addMilliseconds(at, -DAY_MS), at),
      ),
    )
    .orderBy(logEntries.userId, desc(logEntries.at), desc(logEntries.sequence));
  return latest.flatMap(({ entry, user }) => (entry.kind === 'start' ? { ...entry, user } : []));
}

export async function addLogEntry(
  work: Work,
  assessmentId: string,
  { tellCustomer, ...input }: NewLogEntry,
): Promise<LogRow> {
  const assessment = await loadAssessmentAsTeam(work, assessmentId);
  const { kind, at = work.now, target = '', command: typed = '' } = input;
  const { userId } = work.actor;
  requirePast(work, at);
  if (kind === 'action' && !typed.trim() && !input.summary && !input.leftBehind)
    throw invalid({ summary: t('Say what you did, or give the command.') });
  if (kind === 'action' && tellCustomer) throw badRequest(t('The customer is told only of a start or a stop.'));
  await lockName(work.db, `log:${userId}`);
  const started = (await startsBefore(work, assessmentId, at)).find((each) => each.userId === userId);
  const source = input.source || started?.source || assessment.sourceAddresses;
  if (kind === 'start' && started?.source === source && !tellCustomer) return started;
  const entry = { ...input, at, source, command: typed, target };
  const { projectId, customerId } = assessment;
  const values = { ...entry, ...(await judge(work, assessment, entry)), assessmentId, projectId, customerId, userId };
  return logResource.insert(work, values, tellCustomer ? 'announced' : 'created');
}

const mailCustomer: Job = {
  name: 'mail-testing-hours',
  lane: 'mail',
  on: ['logEntry.announced'],
  async run(context, { id }) {
    const [entry] = await context.db.select().from(logEntries).where(eq(logEntries.id, id));
    if (!entry) return;
    const assessment = await assessmentScope.load(context, entry.assessmentId);
    const news = (): string => (entry.kind === 'start' ? t('A tester has started') : t('A tester has stopped'));
    await mailUsers(context, allOf(clientsOf(assessment), wantsProjectMail), () => ({
      subject: `${news()}: ${assessment.name}`,
      paragraphs: [
        t('{news} on “{assessment}”, on {at} UTC.', {
          news: news(),
          assessment: assessment.name,
          at: formatInstant(entry.at, 'UTC'),
        }),
        entry.source && t('Their address: {source}', { source: entry.source }),
      ].filter(Boolean),
      link: { label: t('Open the assessment'), path: `/app/assessments/${assessment.id}` },
    }));
  },
};

const asTeam = { roles: TEAM, subject: assessmentScope };

export default {
  jobs: [mailCustomer],
  routes: [
    ...resourceRoutes(logResource, { path: 'assessments', scope: assessmentScope, link: logEntries.assessmentId }),
    command(notebookCalls['POST /assessments/:id/logentries'], asTeam, async ({ work, params, body }) => {
      const { id, warning } = await addLogEntry(work, params.id, body);
      return { logEntry: await logResource.show(work, id), warnings: warning ? [warning] : [] };
    }),
    read(notebookCalls['GET /assessments/:id/testers'], asTeam, async ({ context, params, query }) => {
      await loadAssessmentAsTeam(context, params.id);
      const starts = await startsBefore(context, params.id, query.at ?? context.now);
      return { testers: starts.map(({ user, source, at }) => ({ user, source, since: at })) };
    }),
  ],
} satisfies Module;
