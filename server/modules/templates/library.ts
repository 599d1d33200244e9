import { arrayContains, eq, sql } from 'drizzle-orm';
import { scoreCvss } from '@contract/cvss';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { imageIdsIn } from '@contract/markdown';
import { actsAs, TEAM } from '@contract/roles';
import {
  FindingTemplate,
  type NewTemplate,
  type TemplateChanges,
  type TemplateImport,
} from '@contract/schemas/templates';
import { templateScope, WRITERS } from '../../access/writing';
import type { Context, Work } from '../../platform/context';
import { ApiError, badRequest, invalid } from '../../platform/errors';
import { changedFields, defineResource } from '../../platform/resource/resource';
import { findingTemplates, type TemplateRow } from '../../schema/writing';

export const templateResource = defineResource({
  name: 'template',
  plural: 'findingTemplates',
  scope: templateScope,
  readers: WRITERS,
  computed: () => ({}),
  views: [FindingTemplate],
  search: ['title', 'tags', 'category', 'cwe', 'description', 'scannerRules'],
  filters: ['severity', 'category', 'tags'],
  sort: ['title', 'severity', 'category', 'cwe'],
  can: (_template, actor) => (actsAs(actor, ...TEAM) ? ['edit', 'delete'] : []),
});

type Rating = Pick<TemplateRow, 'severity' | 'cvssVector' | 'cvssScore'>;

/** A vector always sets a template's severity, since a reason to differ belongs to one customer. */
function checked<Input extends TemplateChanges>(input: Input, before?: Rating): Omit<Input, keyof Rating> & Rating {
  for (const section of FINDING_SECTIONS) {
    if (imageIdsIn(input[section] ?? '').length > 0)
      throw invalid({ [section]: 'A template cannot hold a screenshot, which belongs to one customer.' });
  }
  const typed = input.cvssVector === undefined ? before?.cvssVector : input.cvssVector;
  const cvss = typed ? scoreCvss(typed) : undefined;
  if (cvss && 'problem' in cvss) throw invalid({ cvssVector: cvss.problem });
  const severity = cvss?.severity ?? input.severity ?? before?.severity;
  if (!severity) throw invalid({ severity: 'Choose a severity, or give a CVSS vector.' });
  return { ...input, severity, cvssVector: cvss?.vector ?? null, cvssScore: cvss?.score ?? null };
}

export const addTemplate = (work: Work, input: NewTemplate): Promise<TemplateRow> =>
  templateResource.insert(work, checked(input));

export async function changeTemplate(work: Work, id: string, input: TemplateChanges): Promise<TemplateRow> {
  const template = await templateScope.lock(work, id);
  const { version, ...changes } = checked(input, template);
  await templateResource.requireVersion(work, template, version);
  if (changedFields(template, changes).length === 0) return template;
  return templateResource.save(work, template, changes, 'updated');
}

/** All or nothing. Templates are matched by title. */
export async function importTemplates(
  work: Work,
  { templates, replace }: TemplateImport,
): Promise<{ added: number; replaced: number; skipped: number }> {
  const { id, title } = findingTemplates;
  const stored = await work.db.select({ id, title }).from(findingTemplates);
  const idsByTitle = new Map(stored.map((row) => [row.title.toLowerCase(), row.id]));
  const tally = { added: 0, replaced: 0, skipped: 0 };
  for (const [index, template] of templates.entries()) {
    const twin = idsByTitle.get(template.title.toLowerCase());
    try {
      if (!twin) idsByTitle.set(template.title.toLowerCase(), (await addTemplate(work, template)).id);
      else if (replace) await changeTemplate(work, twin, template);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      throw badRequest(`Nothing was imported. Template ${index + 1}, “${template.title}”, ${error.message}`);
    }
    tally[twin ? (replace ? 'replaced' : 'skipped') : 'added'] += 1;
  }
  return tally;
}

export async function deleteTemplate(work: Work, id: string): Promise<void> {
  const template = await templateScope.lock(work, id);
  await work.db.delete(findingTemplates).where(eq(findingTemplates.id, id));
  await work.record('template.deleted', template);
}

/** The template that stands for a scanner's rule. Of several, the newest, so that a firm's own beats a shipped one. */
export async function templateForRule({ db }: Context, rule: string): Promise<TemplateRow | undefined> {
  const [template] = await db
    .select()
    .from(findingTemplates)
    .where(arrayContains(findingTemplates.scannerRules, [rule]))
    .orderBy(sql`${findingTemplates.createdAt} desc`, findingTemplates.id)
    .limit(1);
  return template;
}

/** Gives a new firm its library. One that has templates keeps them. */
export async function seedTemplates({ db, now }: Work): Promise<void> {
  if ((await db.$count(findingTemplates)) > 0) return;
  const { STARTER_TEMPLATES } = await import('./starter');
  await db.insert(findingTemplates).values(STARTER_TEMPLATES.map((each) => ({ ...checked(each), createdAt: now })));
}
