import { t } from '@contract/i18n';
import type { CustomValues } from '@contract/schemas/finding-fields';
import { eq } from 'drizzle-orm';
import { addDays, instantIn, type CalendarDate, type Instant } from '@contract/dates';
import { type FindingStatus } from '@contract/lifecycles/findings';
import type { LocationInput, NewFinding } from '@contract/schemas/findings';
import { deadlinesOf } from '../../access/deadlines';
import type { Firm } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import type { AssessmentRow } from '../../schema/assessments';
import { assessmentFindings, findingLocations, findings, findingStatusEvents } from '../../schema/findings';
import { addLocations } from './locations';
import { rate } from './rating';
import { findingResource } from './resource';
import { retestResource } from './retest-resource';
import { addRevision, nextNumber } from './write';

export interface PastFinding {
  text: Omit<NewFinding, 'locations' | 'custom'> & { custom: CustomValues } & ReturnType<typeof rate>;
  reference?: string;
  status: FindingStatus;
  publishedOn: CalendarDate;
  publishedAt: Instant;
  fixedAt?: Instant;
}

/** Noon reads as the same day in most time zones. */
export const noonOf = ({ now }: Context, { timeZone }: Firm, date: CalendarDate): Instant =>
  [instantIn(timeZone, date, 12), now].toSorted()[0] ?? now;

/** Stores it as published at its own date. It raises no alert, now or for a deadline that has already come. */
export async function addPastFinding(
  work: Work,
  assessment: AssessmentRow,
  past: PastFinding,
  { settings }: Firm,
  locations: LocationInput[],
): Promise<void> {
  const { db, actor } = work;
  const { id: assessmentId, projectId, customerId } = assessment;
  const { text, status, publishedOn, publishedAt, fixedAt } = past;
  const dueOn =
    text.severity === 'info' ? null : addDays(publishedOn, (await deadlinesOf(work, customerId))[text.severity]);
  const next = await nextNumber(work, assessment);
  const finding = await findingResource.insert(
    work,
    {
      ...{ ...text, projectId, customerId, status, publishedAt, dueOn },
      number: next.number,
      reference: past.reference ?? next.reference,
      writing: 'approved',
      acceptedUntil: status === 'accepted' ? addDays(actor.today, settings.riskAcceptanceDays) : null,
      dueSoonToldFor: dueOn,
      overdueToldFor: dueOn && dueOn < actor.today ? dueOn : null,
    },
    'imported',
  );
  const owner = { findingId: finding.id, customerId };
  const position = await db.$count(assessmentFindings, eq(assessmentFindings.assessmentId, assessmentId));
  await db.insert(assessmentFindings).values({ ...owner, assessmentId, position, reportedStatus: status });
  const { currentRevisionId: revisionId } = await addRevision(work, finding, { publishedAt, dueOn });
  await findingResource.touch(db, eq(findings.id, finding.id), { publishedRevisionId: revisionId });
  await db
    .update(assessmentFindings)
    .set({ reportedRevisionId: revisionId })
    .where(eq(assessmentFindings.findingId, finding.id));
  const isSettled = status === 'fixed' || status === 'accepted';
  await addLocations(work, finding, locations);
  await db
    .update(findingLocations)
    .set({ published: true, ...(isSettled && { status }) })
    .where(eq(findingLocations.findingId, finding.id));
  const undated = status === 'fixed' && !fixedAt;
  const note = undated ? t('The day of the fix is not known.') : '';
  await db.insert(findingStatusEvents).values({ ...owner, status, undated, note, createdAt: fixedAt ?? publishedAt });
  if (status === 'retest-requested')
    await retestResource.insert(
      work,
      { ...owner, projectId, dueOn: addDays(actor.today, settings.retestDays) },
      'imported',
    );
}
