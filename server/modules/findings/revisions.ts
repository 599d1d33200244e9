import { fillLine, fillProse } from '@contract/placeholders';
import type { CustomChanges } from '@contract/schemas/finding-fields';
import { desc, eq, getTableColumns } from 'drizzle-orm';
import { findingCalls, MOST_LISTED } from '@contract/calls/findings';
import { FINDING_SECTIONS, type FindingSection } from '@contract/lifecycles/findings';
import { imageIdsIn } from '@contract/markdown';
import { WRITERS } from '@contract/records/checks';
import { loadPublicFields, valuesFor } from '../../access/finding-fields';
import { findingScope } from '../../access/findings';
import { assessmentOfFinding, loadValues } from '../../access/report-values';
import { continuesTyping } from '../../platform/autosave';
import type { Work } from '../../platform/context';
import { referenceTo, selectable } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import { findingRevisions, wordingOf, type FieldRow, type FindingRow, type Wording } from '../../schema/findings';
import { users } from '../../schema/users';

/** Every text of a finding, by the name that an error or a change gives it. */
export function textsOf({
  custom = {},
  ...finding
}: Partial<Record<FindingSection, string>> & { custom?: CustomChanges }): Record<string, string> {
  return Object.fromEntries([
    ...FINDING_SECTIONS.map((section) => [section, finding[section] ?? ''] as const),
    ...Object.entries(custom).flatMap(([key, value]) =>
      typeof value === 'string' ? [[`custom.${key}`, value] as const] : [],
    ),
  ]);
}

export const holdsPlaceholders = (finding: FindingRow): boolean =>
  [finding.title, ...Object.values(textsOf({ ...finding, evidence: '' }))].some((text) => text.includes('{{'));

/** The finding as a customer would read it: without internal fields, and with its placeholders filled. */
export async function revisionOf(
  work: Work,
  finding: FindingRow,
  publicFields?: FieldRow[],
): Promise<Wording & { imageIds: string[] }> {
  const fields = publicFields ?? (await loadPublicFields(work.db));
  const wording = { ...wordingOf(finding), custom: valuesFor(fields, finding.custom) };
  if (holdsPlaceholders(finding)) {
    const values = await loadValues(work, await assessmentOfFinding(work.db, finding.id));
    wording.title = fillLine(wording.title, values);
    for (const section of FINDING_SECTIONS)
      if (section !== 'evidence') wording[section] = fillProse(wording[section], values);
    for (const { key, type } of fields) {
      const value = wording.custom[key];
      if (typeof value === 'string' && ['text', 'markdown'].includes(type))
        wording.custom[key] = (type === 'text' ? fillLine : fillProse)(value, values);
    }
  }
  return { ...wording, imageIds: [...new Set(Object.values(textsOf(wording)).flatMap(imageIdsIn))] };
}

/** Folds an autosave into the newest revision, if that is the same run of typing. The first, the published and a model's are never touched. */
export async function extendRevision(work: Work, finding: FindingRow): Promise<boolean> {
  const [last, earlier] = await work.db
    .select()
    .from(findingRevisions)
    .where(eq(findingRevisions.findingId, finding.id))
    .orderBy(desc(findingRevisions.sequence))
    .limit(2);
  if (!last || !earlier || last.publishedAt || last.byModel) return false;
  const revision = await revisionOf(work, finding);
  const after = textsOf(revision);
  const texts = Object.entries(textsOf(last)).map(([name, text]): [string, string] => [text, after[name] ?? '']);
  if (!continuesTyping(work, { ...last, authorId: last.createdById }, texts)) return false;
  await work.db.update(findingRevisions).set(revision).where(eq(findingRevisions.id, last.id));
  return true;
}

export const revisionsRoute = read(
  findingCalls['GET /findings/:id/revisions'],
  {
    roles: WRITERS,
    subject: findingScope,
  },
  async ({ context, params }) => {
    await findingScope.load(context, params.id);
    const author = selectable(referenceTo(users, findingRevisions.createdById));
    return {
      revisions: await context.db
        .select({ ...getTableColumns(findingRevisions), author })
        .from(findingRevisions)
        .where(eq(findingRevisions.findingId, params.id))
        .orderBy(desc(findingRevisions.sequence))
        .limit(MOST_LISTED),
    };
  },
);
