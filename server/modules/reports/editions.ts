import { desc, eq, isNotNull } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { inQuotes, inSentence, listOf } from '@contract/text';
import { fieldLabel } from '@contract/words/fields';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { REPORT_TEXTS } from '../../schema/assessments';
import { reportDocuments } from '../../schema/files';
import { readDocument, type FindingEntry, type FrozenSection, type ReportDocument } from './document';

const MOST_CHANGES_NAMED = 8;

export async function lastApproved({ db }: Context, assessmentId: string): Promise<ReportDocument | undefined> {
  const [last] = await db
    .select()
    .from(reportDocuments)
    .where(allOf(eq(reportDocuments.assessmentId, assessmentId), isNotNull(reportDocuments.edition)))
    .orderBy(desc(reportDocuments.edition))
    .limit(1);
  return last && readDocument(last.content);
}

/** Worked out rather than taken from the manager's reason for the correction, which is for the team. */
export function changesSince(before: ReportDocument, now: Omit<ReportDocument, 'editions'>): string {
  const entries = now.findings;
  const revisions = new Map(before.findings.map(({ id, revisionId }) => [id, revisionId]));
  const kept = new Set(entries.map(({ id }) => id));
  const named = (some: FindingEntry[]): string[] =>
    some.length > MOST_CHANGES_NAMED
      ? [t('{count, plural, one {# finding} other {# findings}}', { count: some.length })]
      : some.map(({ reference }) => reference);
  const texts = REPORT_TEXTS.filter((field) => before[field] !== now[field]);
  // A standard text may hold the date or the version, which always change.
  const written = ({ sections }: Pick<ReportDocument, 'sections'>): FrozenSection[] =>
    sections.filter(({ isStandard }) => !isStandard);
  const differing = (some: FrozenSection[], others: FrozenSection[]): string[] =>
    some.flatMap(({ key, title, text }) =>
      others.some((other) => other.key === key && other.text === text) ? [] : inQuotes(title),
    );
  const changed = [
    ...texts.map((field) => t('the {field}', { field: inSentence(fieldLabel(field)) })),
    ...new Set([...differing(written(now), before.sections), ...differing(written(before), now.sections)]),
    ...named(entries.filter(({ id, revisionId }) => revisions.has(id) && revisions.get(id) !== revisionId)),
  ];
  const added = named(entries.filter(({ id }) => !revisions.has(id)));
  const removed = named(before.findings.filter(({ id }) => !kept.has(id)));
  const changes = [
    changed.length > 0 && t('Changed {what}.', { what: listOf(changed) }),
    added.length > 0 && t('Added {what}.', { what: listOf(added) }),
    removed.length > 0 && t('Removed {what}.', { what: listOf(removed) }),
  ].filter(Boolean);
  return changes.join(' ') || t('Issued again.');
}
