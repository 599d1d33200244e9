import { eq, inArray, lt } from 'drizzle-orm';
import { ALERT_KINDS, DIGEST_HOUR } from '@contract/alerts';
import { addDays, instantIn } from '@contract/dates';
import { t } from '@contract/i18n';
import { loadActor } from '../../access/actors';
import { alertWriter } from '../../access/alerts';
import { loadFirm } from '../../access/firm';
import { mailUsers, wantsProjectMail } from '../../access/people';
import { alertScope } from '../../access/remediation';
import type { Context } from '../../platform/context';
import { allOf, among, anyOf, inBatches, someRow } from '../../platform/database/sql';
import type { Job, Routine } from '../../platform/jobs/job';
import { findingRevisions, findings } from '../../schema/findings';
import { projects } from '../../schema/projects';
import { alerts } from '../../schema/remediation';
import { users } from '../../schema/users';

/** A customer hears of a critical finding whatever they have switched off. */
const isCriticalNews = allOf(
  eq(alerts.kind, 'published'),
  eq(users.accountType, 'customer'),
  someRow(
    findingRevisions,
    allOf(
      among(findingRevisions.id, findings.publishedRevisionId, eq(findings.id, alerts.findingId)),
      eq(findingRevisions.severity, 'critical'),
    ),
  ),
);

/** One mail for all that a user is owed and may still see. It names projects, and nothing of a finding. */
async function mailOwed(context: Context, userId: string, mail: 'immediate' | 'digest-due'): Promise<void> {
  const { db } = context;
  const owed = await db
    .select({
      id: alerts.id,
      kind: alerts.kind,
      findingId: alerts.findingId,
      project: projects.name,
      isVisible: allOf(alertScope.where(await loadActor(context, userId))),
      isWanted: anyOf(wantsProjectMail, isCriticalNews),
    })
    .from(alerts)
    .innerJoin(users, eq(users.id, alerts.userId))
    .innerJoin(projects, eq(projects.id, alerts.projectId))
    .where(allOf(eq(alerts.userId, userId), eq(alerts.mail, mail)))
    .orderBy(alerts.sequence);
  const shown = owed.filter(({ isVisible, isWanted }) => isVisible && isWanted);
  const [first] = shown;
  if (first)
    await mailUsers(context, eq(users.id, userId), () => {
      const lines = new Map<string, number>();
      for (const { kind, project } of shown) {
        const line = `${ALERT_KINDS[kind].text}: ${project}`;
        lines.set(line, (lines.get(line) ?? 0) + 1);
      }
      const paragraphs = [...lines].map(([line, times]) =>
        times > 1 ? t('{line} ({times} times)', { line, times }) : line,
      );
      const count = shown.length;
      return {
        subject:
          mail === 'digest-due'
            ? t('Your daily digest: {count, plural, one {# alert} other {# alerts}}', { count })
            : (lines.size === 1 && paragraphs[0]) ||
              t('You have {count, plural, one {# alert} other {# alerts}}', { count }),
        paragraphs,
        link:
          count === 1
            ? { label: t('Open the finding'), path: `/app/findings/${first.findingId}` }
            : { label: t('Open your inbox'), path: '/app/alerts' },
      };
    });
  await inBatches(
    owed.map(({ id }) => id),
    (ids) => alertWriter.touchMany(db, inArray(alerts.id, ids), { mail: null }),
  );
}

export const mailAlerts: Job = {
  name: 'mail-alerts',
  lane: 'mail',
  on: ['alert.raised', 'alert.digest-due'],
  async run(context, { action }) {
    const mail = action === 'alert.raised' ? 'immediate' : 'digest-due';
    const waiting = await context.db.selectDistinct({ id: alerts.userId }).from(alerts).where(eq(alerts.mail, mail));
    for (const { id } of waiting) await mailOwed(context, id, mail);
  },
};

/** A digest holds what was raised before the latest digest hour, so a second run that day finds nothing. */
export const closeDigests: Routine = {
  name: 'close-alert-digests',
  run: (context) =>
    context.transact(async (work) => {
      const { timeZone } = await loadFirm(work.db);
      const todays = instantIn(timeZone, work.actor.today, DIGEST_HOUR);
      const cutoff = todays <= work.now ? todays : instantIn(timeZone, addDays(work.actor.today, -1), DIGEST_HOUR);
      const isDue = allOf(eq(alerts.mail, 'digest'), lt(alerts.createdAt, cutoff));
      const [first] = await alertWriter.touch(work.db, isDue, { mail: 'digest-due' });
      if (first) await work.record('alert.digest-due', { id: first.id });
    }),
};
