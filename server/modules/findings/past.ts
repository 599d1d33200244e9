import { eq, sql } from 'drizzle-orm';
import { addDays, instantIn, type CalendarDate, type Instant } from '@contract/dates';
import { FINDING_SECTIONS, type FindingStatus } from '@contract/lifecycles/findings';
import { escapeMarkdown } from '@contract/markdown';
import { NewFinding } from '@contract/schemas/findings';
import { requireOwnImages } from '../../access/files';
import type { Firm } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import type { ImportField } from '../../platform/spreadsheets/import';
import { parseInput } from '../../platform/validation';
import type { AssessmentRow } from '../../schema/assessments';
import { assessmentFindings, findings, findingStatusEvents } from '../../schema/findings';
import { retests } from '../../schema/remediation';
import { rate } from './rating';
import { findingResource } from './resource';
import { readDate, readSeverity, readStatus, type DateOrder } from './typed-values';
import { addRevision, nextNumber } from './write';

export const PAST_FIELDS: ImportField[] = [
  { name: 'title', label: 'Title', aliases: ['Finding', 'Name', 'Vulnerability', 'Issue'], required: true },
  { name: 'severity', label: 'Severity', aliases: ['Risk', 'Rating', 'Risk rating'], required: true },
  {
    name: 'publishedOn',
    label: 'Reported on',
    aliases: ['Date', 'Reported', 'Found', 'Found on', 'Date found', 'Published', 'Published at'],
    required: true,
  },
  { name: 'reference', label: 'Reference', aliases: ['Ref', 'Finding ID'] },
  { name: 'status', label: 'Status', aliases: ['State'] },
  { name: 'fixedOn', label: 'Fixed on', aliases: ['Fixed', 'Date fixed', 'Closed', 'Closed on', 'Resolved'] },
  { name: 'category', label: 'Category', aliases: ['Type'] },
  { name: 'cvssVector', label: 'CVSS vector', aliases: ['Vector'] },
  { name: 'cwe', label: 'CWE' },
  { name: 'affected', label: 'Affected', aliases: ['Location', 'Locations', 'Host', 'Asset', 'URL'] },
  { name: 'description', label: 'Description', aliases: ['Details'] },
  { name: 'impact', label: 'Impact' },
  { name: 'evidence', label: 'Evidence', aliases: ['Proof of concept'] },
  { name: 'remediation', label: 'Remediation', aliases: ['Recommendation', 'Solution'] },
];

export interface PastFinding {
  text: Omit<NewFinding, 'locations'> & ReturnType<typeof rate>;
  reference?: string;
  status: FindingStatus;
  publishedOn: CalendarDate;
  publishedAt: Instant;
  /** When it reached its status. */
  changedAt: Instant;
}

const LONGEST_REFERENCE = 50;

export async function readPastFinding(
  context: Context,
  cells: Record<string, string>,
  { firm, projectId, order }: { firm: Firm; projectId: string; order?: DateOrder },
): Promise<PastFinding> {
  const { reference, affected, cwe } = cells;
  if (!cells.publishedOn) throw invalid({ publishedOn: 'Give the date on which it was reported.' });
  if (reference && reference.length > LONGEST_REFERENCE)
    throw invalid({ reference: `Use at most ${LONGEST_REFERENCE} characters.` });
  const dateOf = (field: string, typed: string): CalendarDate => {
    const date = readDate(field, typed, order);
    if (date > context.actor.today) throw invalid({ [field]: `“${typed}” is in the future.` });
    return date;
  };
  const publishedOn = dateOf('publishedOn', cells.publishedOn);
  const status = readStatus(cells.status ?? (cells.fixedOn ? 'fixed' : 'open'));
  const fixedOn = status === 'fixed' && cells.fixedOn ? dateOf('fixedOn', cells.fixedOn) : undefined;
  if (fixedOn && fixedOn < publishedOn) throw invalid({ fixedOn: 'This is before it was reported.' });

  const text = parseInput(NewFinding.omit({ locations: true }), {
    ...cells,
    severity: cells.severity && readSeverity(cells.severity),
    severityReason: 'As it was first reported.',
    cwe: cwe && Number(cwe.replace(/^cwe[-\s]?/i, '')),
    evidence: [affected && `Affected: ${escapeMarkdown(affected)}`, cells.evidence].filter(Boolean).join('\n\n'),
  });
  await requireOwnImages(context, projectId, text, FINDING_SECTIONS);
  // Noon reads as the same day in most time zones.
  const noonOf = (date: CalendarDate): Instant =>
    [instantIn(firm.timeZone, date, 12), context.now].toSorted()[0] ?? context.now;
  const changedAt = status === 'fixed' ? noonOf(fixedOn ?? context.actor.today) : noonOf(publishedOn);
  return {
    text: { ...text, ...rate(text) },
    reference,
    status,
    publishedOn,
    publishedAt: noonOf(publishedOn),
    changedAt,
  };
}

/** Whether an earlier import brought this one in. A reference that names another of the project's findings is refused. */
export async function isImported(
  { db }: Context,
  projectId: string,
  { reference, text, publishedAt }: PastFinding,
): Promise<boolean> {
  const same = reference
    ? eq(findings.reference, reference)
    : allOf(eq(findings.title, text.title), sql`${findings.publishedAt}::date = ${publishedAt}::timestamptz::date`);
  const [known] = await db
    .select({ title: findings.title })
    .from(findings)
    .where(allOf(eq(findings.projectId, projectId), same));
  if (known && known.title !== text.title)
    throw invalid({ reference: `${reference} already names “${known.title}” in this project.` });
  return known !== undefined;
}

/** Stores it as published at its own date. It raises no alert, now or for a deadline that has already come. */
export async function addPastFinding(
  work: Work,
  assessment: AssessmentRow,
  past: PastFinding,
  { settings }: Firm,
): Promise<void> {
  const { db, actor, now } = work;
  const { id: assessmentId, projectId, customerId } = assessment;
  const { text, status, publishedOn, publishedAt, changedAt } = past;
  const dueOn = text.severity === 'info' ? null : addDays(publishedOn, settings.fixDeadlineDays[text.severity]);
  const next = await nextNumber(work, customerId);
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
  const { currentRevisionId: revisionId } = await addRevision(work, finding, { publishedAt, dueOn });
  await db.update(findings).set({ publishedRevisionId: revisionId }).where(eq(findings.id, finding.id));

  const owner = { findingId: finding.id, customerId };
  const position = await db.$count(assessmentFindings, eq(assessmentFindings.assessmentId, assessmentId));
  await db
    .insert(assessmentFindings)
    .values({ ...owner, assessmentId, position, reportedRevisionId: revisionId, reportedStatus: status });
  await db.insert(findingStatusEvents).values({ ...owner, status, createdAt: changedAt });
  if (status === 'retest-requested')
    await db
      .insert(retests)
      .values({ ...owner, projectId, dueOn: addDays(actor.today, settings.retestDays), createdAt: now });
}
