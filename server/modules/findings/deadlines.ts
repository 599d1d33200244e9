import { eq, inArray, isNotNull, lte, type SQL } from 'drizzle-orm';
import { addDays, dateIn, type CalendarDate, type Instant } from '@contract/dates';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import type { Deadlines } from '@contract/schemas/deadlines';
import { deadlinesOf } from '../../access/deadlines';
import { loadFirm } from '../../access/firm';
import { userIdOf } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { assets } from '../../schema/assets';
import { deadlineMoves } from '../../schema/deadlines';
import { findingLocations, findingRevisions, findings, type FindingRow } from '../../schema/findings';
import { findingResource } from './resource';

/** The fewest days that any of its published locations allows. None for an informational finding, or with no revision. */
export async function daysToFix(
  { db }: Context,
  deadlines: Deadlines,
  findingId: string,
  revisionId: string | null,
): Promise<number | undefined> {
  const [{ severity } = { severity: 'info' as const }] = revisionId
    ? await db
        .select({ severity: findingRevisions.severity })
        .from(findingRevisions)
        .where(eq(findingRevisions.id, revisionId))
    : [];
  if (severity === 'info') return undefined;
  const places = await db
    .selectDistinct({ criticality: assets.criticality })
    .from(findingLocations)
    .innerJoin(assets, eq(assets.id, findingLocations.assetId))
    .where(allOf(eq(findingLocations.findingId, findingId), eq(findingLocations.published, true)));
  const days = places.map(({ criticality }) => deadlines.byCriticality[criticality]?.[severity] ?? deadlines[severity]);
  return days.length > 0 ? Math.min(...days) : deadlines[severity];
}

/** At a publication. The deadline stands unless the finding's days have changed, and more days never bring it nearer. */
export function nextDueOn(
  dueOn: CalendarDate | null,
  publishedOn: CalendarDate,
  before?: number,
  days?: number,
): CalendarDate | null {
  if (days === undefined) return null;
  const fresh = addDays(publishedOn, days);
  if (!dueOn || before === undefined || days < before) return fresh;
  return days > before && fresh > dueOn ? fresh : dueOn;
}

const movedBy = (moment: Instant): SQL =>
  allOf(eq(deadlineMoves.status, 'approved'), lte(deadlineMoves.decidedAt, moment));

export const unfixedOf = (customerId: string): SQL =>
  allOf(
    eq(findings.customerId, customerId),
    inArray(findings.status, [...OPEN_STATUSES, 'accepted']),
    isNotNull(findings.dueOn),
  );

export const moveDeadline = (work: Work, finding: FindingRow, dueOn: CalendarDate): Promise<FindingRow> =>
  findingResource.save(work, finding, { dueOn }, 'deadline-moved');

/** Counts each unfixed finding's days again from its publication. An extension is not cut short. Says how many moved. */
export async function applyDeadlines(work: Work, customerId: string): Promise<number> {
  const { db, now, actor } = work;
  const [deadlines, { timeZone }] = [await deadlinesOf(work, customerId), await loadFirm(db)];
  let moved = 0;
  for (const finding of await db
    .select()
    .from(findings)
    .where(unfixedOf(customerId))
    .orderBy(findings.id)
    .for('no key update')) {
    const { id: findingId, dueOn: formerDueOn, publishedAt } = finding;
    const days = await daysToFix(work, deadlines, findingId, finding.publishedRevisionId);
    if (!days || !formerDueOn || !publishedAt) continue;
    const dueOn = addDays(dateIn(timeZone, publishedAt), days);
    const standsByExtension = allOf(
      eq(deadlineMoves.findingId, findingId),
      eq(deadlineMoves.isExtension, true),
      movedBy(now),
      eq(deadlineMoves.dueOn, formerDueOn),
    );
    if (dueOn === formerDueOn || (dueOn < formerDueOn && (await db.$count(deadlineMoves, standsByExtension)))) continue;
    await db.insert(deadlineMoves).values({
      ...{ customerId, findingId, formerDueOn, dueOn, isExtension: false, status: 'approved' as const },
      ...{ createdAt: now, decidedAt: now, decidedById: userIdOf(actor) },
    });
    await moveDeadline(work, finding, dueOn);
    moved += 1;
  }
  return moved;
}
