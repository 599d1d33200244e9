import { eq, gte, inArray, lt, lte, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { addDays } from '@contract/dates';
import { t } from '@contract/i18n';
import { ACCEPTANCE_WARNING_DAYS, DEADLINE_WARNING_DAYS } from '@contract/lifecycles/findings';
import { raiseAlert } from '../../access/alerts';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import type { Routine } from '../../platform/jobs/job';
import { findings, type FindingRow } from '../../schema/findings';
import { findingResource } from './resource';
import { setStatus } from './status';

const { status, dueOn, acceptedUntil, dueSoonToldFor, overdueToldFor, expiryToldFor } = findings;
/** Each reminder keeps the date that it was about, so it fires once for that date and again for a new one. */
const notToldOf = (date: PgColumn, told: PgColumn): SQL => sql`${told} is distinct from ${date}`;

export async function watchDates(work: Work): Promise<void> {
  const { today } = work.actor;
  const locked = (...conditions: SQL[]): Promise<FindingRow[]> =>
    work.db
      .select()
      .from(findings)
      .where(allOf(...conditions))
      .orderBy(findings.number)
      .for('no key update');
  const [isAccepted, isOpen] = [inArray(status, ['accepted', 'retest-requested']), eq(status, 'open')];

  for (const finding of await locked(isAccepted, lte(acceptedUntil, today))) {
    await setStatus(work, finding, finding.status === 'accepted' ? 'open' : finding.status, {
      action: 'acceptance-expired',
      note: t('The acceptance of its risk ran out.'),
    });
    await raiseAlert(work, finding, 'acceptance-ended');
  }
  const endsSoon = lte(acceptedUntil, addDays(today, ACCEPTANCE_WARNING_DAYS));
  for (const finding of await locked(isAccepted, endsSoon, notToldOf(acceptedUntil, expiryToldFor))) {
    await findingResource.save(work, finding, { expiryToldFor: finding.acceptedUntil }, 'acceptance-ending');
    await raiseAlert(work, finding, 'acceptance-ending');
  }
  const isNear = allOf(gte(dueOn, today), lte(dueOn, addDays(today, DEADLINE_WARNING_DAYS)));
  for (const finding of await locked(isOpen, isNear, notToldOf(dueOn, dueSoonToldFor))) {
    await findingResource.save(work, finding, { dueSoonToldFor: finding.dueOn }, 'due-soon');
    await raiseAlert(work, finding, 'due-soon', { personally: [finding.assigneeId] });
  }
  for (const finding of await locked(isOpen, lt(dueOn, today), notToldOf(dueOn, overdueToldFor))) {
    await findingResource.save(work, finding, { overdueToldFor: finding.dueOn }, 'overdue');
    await raiseAlert(work, finding, 'overdue', { personally: [finding.assigneeId] });
  }
}

export const watchFindingDates: Routine = {
  name: 'watch-finding-dates',
  run: (context) => context.transact(watchDates),
};
