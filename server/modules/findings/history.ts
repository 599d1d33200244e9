import { formatDate } from '@contract/dates';
import { eq, gte, isNotNull, type SQLWrapper } from 'drizzle-orm';
import { localized, t } from '@contract/i18n';
import type { FindingStatus } from '@contract/lifecycles/findings';
import type { HistoryEntry } from '@contract/schemas/remediation';
import { findingScope } from '../../access/findings';
import type { Context } from '../../platform/context';
import { allOf, lookUp, selectable } from '../../platform/database/sql';
import { deadlineMoves } from '../../schema/deadlines';
import { findingRevisions as revisions, findingStatusEvents as events } from '../../schema/findings';
import { users } from '../../schema/users';

const TEXTS: Record<FindingStatus, string> = localized(() => ({
  open: t('Open again'),
  'retest-requested': t('Retest requested'),
  accepted: t('Risk accepted'),
  fixed: t('Fixed'),
  'false-positive': t('Marked as a false positive'),
}));

/** Newest first. Outside the firm it starts at publication, and a partner gets neither names nor notes. */
export async function historyOf(context: Context, id: string): Promise<HistoryEntry[]> {
  const { db, actor } = context;
  const { publishedAt } = await findingScope.load(context, id);
  const isStaff = actor.accountType === 'staff';
  const written = await db
    .select({ at: revisions.createdAt, publishedAt: revisions.publishedAt, byModel: revisions.byModel, by: users.name })
    .from(revisions)
    .leftJoin(users, eq(users.id, revisions.createdById))
    .where(allOf(eq(revisions.findingId, id), !isStaff && isNotNull(revisions.publishedAt)))
    .orderBy(revisions.sequence);
  const moves = await db
    .select({ at: events.createdAt, status: events.status, note: events.note, by: users.name })
    .from(events)
    .leftJoin(users, eq(users.id, events.createdById))
    .where(allOf(eq(events.findingId, id), !isStaff && gte(events.createdAt, publishedAt ?? context.now)))
    .orderBy(events.sequence);

  const nameOf = (id: SQLWrapper) => selectable(lookUp<string | null>(users.name, users, eq(users.id, id)));
  const deadlines = await db
    .select({
      move: deadlineMoves,
      asker: nameOf(deadlineMoves.requestedById),
      decider: nameOf(deadlineMoves.decidedById),
    })
    .from(deadlineMoves)
    .where(eq(deadlineMoves.findingId, id))
    .orderBy(deadlineMoves.sequence);
  const entries = [
    ...(isStaff ? written : []).map(({ at, by, byModel }, index) => ({
      at,
      by,
      text: byModel ? t('Edited with a model’s suggestion') : index ? t('Edited') : t('Written'),
      note: '',
    })),
    ...written
      .flatMap((revision) => revision.publishedAt ?? [])
      .map((at, index) => ({
        at,
        by: null,
        text: index ? t('Published again, with changes') : t('Published'),
        note: '',
      })),
    // Every finding starts open, which is no news.
    ...moves
      .filter(({ status }, index) => index > 0 || status !== 'open')
      .map(({ status, ...move }) => ({ ...move, text: TEXTS[status] })),
    ...deadlines.flatMap(
      ({ move: { isExtension, status, createdAt, decidedAt, formerDueOn, dueOn, reason, answer }, asker, decider }) => {
        const moved = isExtension
          ? t('Deadline extended from {formerDueOn} to {dueOn}', {
              formerDueOn: formatDate(formerDueOn),
              dueOn: formatDate(dueOn),
            })
          : t('Deadline moved from {formerDueOn} to {dueOn}', {
              formerDueOn: formatDate(formerDueOn),
              dueOn: formatDate(dueOn),
            });
        return [
          ...(isExtension
            ? [
                {
                  at: createdAt,
                  by: asker,
                  text: t('More time asked for, until {dueOn}', { dueOn: formatDate(dueOn) }),
                  note: reason,
                },
              ]
            : []),
          ...(decidedAt
            ? [
                {
                  at: decidedAt,
                  by: decider,
                  text: status === 'approved' ? moved : t('More time declined'),
                  note: answer,
                },
              ]
            : []),
        ];
      },
    ),
  ];
  return entries
    .map((entry) => (actor.accountType === 'vendor' ? { ...entry, by: null, note: '' } : entry))
    .toSorted((a, b) => a.at.localeCompare(b.at))
    .toReversed();
}
