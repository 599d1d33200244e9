import { randomUUID } from 'node:crypto';
import { t } from '@contract/i18n';
import type { CustomValues } from '@contract/schemas/finding-fields';
import { eq, inArray } from 'drizzle-orm';
import { addDays, instantIn, type CalendarDate, type Instant } from '@contract/dates';
import { type FindingStatus } from '@contract/lifecycles/findings';
import type { LocationInput, NewFinding } from '@contract/schemas/findings';
import { deadlinesOf } from '../../access/deadlines';
import { loadPublicFields } from '../../access/finding-fields';
import type { Firm } from '../../access/firm';
import { userIdOf } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { insertRows } from '../../platform/database/sets';
import { inBatches, lookUp } from '../../platform/database/sql';
import type { AssessmentRow } from '../../schema/assessments';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  findingStatusEvents,
} from '../../schema/findings';
import { rate } from './rating';
import { findingResource } from './resource';
import { retestResource } from './retest-resource';
import { revisionOf } from './revisions';
import { nextNumbers } from './write';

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

export type LocatedFinding = PastFinding & { locations: LocationInput[] };

/**
 * Stores them as published at their own dates. They raise no alert, now or for a deadline that has already come.
 * `reserved` are the references that the rest of their file brings.
 */
export async function addPastFindings(
  work: Work,
  assessment: AssessmentRow,
  pasts: LocatedFinding[],
  { settings }: Firm,
  reserved = new Set(pasts.map(({ reference }) => reference)),
): Promise<void> {
  const { db, actor, now } = work;
  const { id: assessmentId, projectId, customerId } = assessment;
  const deadlines = await deadlinesOf(work, customerId);
  const fields = await loadPublicFields(db);
  await inBatches(pasts, async (batch) => {
    const next = await nextNumbers(work, assessment, batch.length, reserved);
    const rows = await findingResource.insertAll(
      work,
      batch.map(({ text, status, publishedOn, publishedAt, reference }, index) => {
        const dueOn = text.severity === 'info' ? null : addDays(publishedOn, deadlines[text.severity]);
        const own = next[index] as (typeof next)[number];
        return {
          ...{ ...text, projectId, customerId, status, publishedAt, dueOn },
          number: own.number,
          reference: reference ?? own.reference,
          writing: 'approved',
          acceptedUntil: status === 'accepted' ? addDays(actor.today, settings.riskAcceptanceDays) : null,
          dueSoonToldFor: dueOn,
          overdueToldFor: dueOn && dueOn < actor.today ? dueOn : null,
        };
      }),
      'imported',
    );
    const made = rows.map((finding, index) => ({
      ...{ ...(batch[index] as LocatedFinding), finding, revisionId: randomUUID() },
      owner: { findingId: finding.id, customerId },
    }));

    // A placeholder is filled from the finding's assessment, so its place there comes before its revision.
    const first = await db.$count(assessmentFindings, eq(assessmentFindings.assessmentId, assessmentId));
    await insertRows(
      db,
      assessmentFindings,
      made.map(({ owner, status }, index) => ({
        ...owner,
        assessmentId,
        position: first + index,
        reportedStatus: status,
      })),
    );
    const revisions: (typeof findingRevisions.$inferInsert)[] = [];
    for (const { finding, owner, revisionId: id, publishedAt } of made) {
      const marks = { id, publishedAt, dueOn: finding.dueOn, createdById: userIdOf(actor), createdAt: now };
      revisions.push({ ...(await revisionOf(work, finding, fields)), ...owner, ...marks });
    }
    await insertRows(db, findingRevisions, revisions);
    await findingResource.touchEach(
      db,
      made.map(({ finding, revisionId }) => ({
        id: finding.id,
        currentRevisionId: revisionId,
        publishedRevisionId: revisionId,
      })),
    );
    await db
      .update(assessmentFindings)
      .set({
        reportedRevisionId: lookUp(
          findings.publishedRevisionId,
          findings,
          eq(findings.id, assessmentFindings.findingId),
        ),
      })
      .where(
        inArray(
          assessmentFindings.findingId,
          rows.map(({ id }) => id),
        ),
      );

    const places = made.flatMap(({ owner, locations, status }) => {
      const state = {
        published: true,
        createdAt: now,
        ...((status === 'fixed' || status === 'accepted') && { status }),
      };
      const distinct = new Map(locations.map((location) => [`${location.assetId} ${location.place}`, location]));
      return [...distinct.values()].map((location) => ({ ...location, ...owner, ...state }));
    });
    await inBatches(places, (some) => insertRows(db, findingLocations, some));
    await insertRows(
      db,
      findingStatusEvents,
      made.map(({ owner, status, fixedAt, publishedAt }) => {
        const undated = status === 'fixed' && !fixedAt;
        const note = undated ? t('The day of the fix is not known.') : '';
        return { ...owner, status, undated, note, createdAt: fixedAt ?? publishedAt };
      }),
    );
    const dueOn = addDays(actor.today, settings.retestDays);
    const waiting = made.filter(({ status }) => status === 'retest-requested');
    await retestResource.insertAll(
      work,
      waiting.map(({ owner }) => ({ ...owner, projectId, dueOn })),
      'imported',
    );
  });
}
