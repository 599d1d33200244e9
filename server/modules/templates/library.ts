import { arrayOverlaps, eq, sql } from 'drizzle-orm';
import { scoreCvss } from '@contract/cvss';
import { t } from '@contract/i18n';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { imageIdsIn } from '@contract/markdown';
import { templateRecords } from '@contract/records/templates';
import { actsAs, TEAM } from '@contract/roles';
import type { NewTemplate, TemplateChanges, TemplateImport } from '@contract/schemas/templates';
import { templateScope } from '../../access/desk';
import { changedValues, loadFields } from '../../access/finding-fields';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { ApiError, badRequest, invalid } from '../../platform/errors';
import { defineResource } from '../../platform/resource/resource';
import { changedFields } from '../../platform/resource/writer';
import { findingTemplates, type TemplateRow } from '../../schema/desk';
import type { FieldRow } from '../../schema/findings';
import { outdatedAfter } from './translation';

export const templateResource = defineResource(templateRecords, {
  scope: templateScope,
  computed: () => ({}),
  can: (_template, actor) => (actsAs(actor, ...TEAM) ? ['edit', 'delete'] : []),
});

type Checked = Pick<TemplateRow, 'severity' | 'cvssVector' | 'cvssScore' | 'custom'>;

/** A vector always sets a template's severity, since a reason to differ belongs to one customer. */
function checked<Input extends TemplateChanges>(
  fields: FieldRow[],
  input: Input,
  before?: Checked,
): Omit<Input, keyof Checked> & Checked {
  const custom = changedValues(fields, before?.custom ?? {}, input.custom);
  const texts = [
    ...FINDING_SECTIONS.map((section) => [section, input[section] ?? ''] as const),
    ...Object.entries(custom).map(([key, value]) => [`custom.${key}`, String(value)] as const),
  ];
  for (const [name, text] of texts) {
    if (imageIdsIn(text).length > 0)
      throw invalid({ [name]: t('A template cannot hold a screenshot, which belongs to one customer.') });
  }
  const typed = input.cvssVector === undefined ? before?.cvssVector : input.cvssVector;
  const cvss = typed ? scoreCvss(typed) : undefined;
  if (cvss && 'problem' in cvss) throw invalid({ cvssVector: cvss.problem });
  const severity = cvss?.severity ?? input.severity ?? before?.severity;
  if (!severity) throw invalid({ severity: t('Choose a severity, or give a CVSS vector.') });
  return { ...input, custom, severity, cvssVector: cvss?.vector ?? null, cvssScore: cvss?.score ?? null };
}

export const addTemplate = async (work: Work, input: NewTemplate): Promise<TemplateRow> =>
  templateResource.insert(work, checked(await loadFields(work.db), input));

export async function changeTemplate(work: Work, id: string, input: TemplateChanges): Promise<TemplateRow> {
  const template = await templateScope.lock(work, id);
  const { version, ...changes } = checked(await loadFields(work.db), input, template);
  await templateResource.requireVersion(work, template, version);
  if (changedFields(template, changes).length === 0) return template;
  const outdatedTranslations = outdatedAfter(template, changes);
  return templateResource.save(work, template, { ...changes, outdatedTranslations }, 'updated');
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
      throw badRequest(
        t('Nothing was imported. Template {index}, “{title}”, {message}', {
          index: index + 1,
          title: template.title,
          message: error.message,
        }),
      );
    }
    tally[twin ? (replace ? 'replaced' : 'skipped') : 'added'] += 1;
  }
  return tally;
}

export async function deleteTemplate(work: Work, id: string): Promise<void> {
  const template = await templateScope.lock(work, id);
  await templateResource.remove(work, template);
}

/** The template that stands for a scanner's rule. Of several, the newest, so that a firm's own beats a shipped one. */
export async function templateForRule({ db }: Context, rule: string): Promise<TemplateRow | undefined> {
  const [template] = await db
    .select()
    .from(findingTemplates)
    .where(arrayOverlaps(findingTemplates.scannerRules, [rule, rule.replace(/^(zap:\d+)-\d+$/, '$1')]))
    .orderBy(sql`${findingTemplates.createdAt} desc`, findingTemplates.id)
    .limit(1);
  return template;
}

const starterKey = (title: string): string => `starter:${title}`;

/** The shipped templates that the firm has under no title, their own or another. */
export async function missingTemplates({ db }: Context): Promise<NewTemplate[]> {
  const { LATER_TEMPLATES } = await import('./starter');
  const stored = await db
    .select({ title: findingTemplates.title, key: findingTemplates.importKey })
    .from(findingTemplates);
  const known = new Set(stored.flatMap(({ title, key }) => [starterKey(title), key]));
  return LATER_TEMPLATES.filter(({ title }) => !known.has(starterKey(title)));
}

export async function addStarterTemplates(work: Work, templates: NewTemplate[]): Promise<void> {
  await templateResource.insertAll(
    work,
    templates.map((each) => ({ ...checked([], each), language: 'en', importKey: starterKey(each.title) })),
  );
}

/** A firm's copies of the first templates learn which steps they stand for. Their words stay. */
export async function linkFirstTemplates(work: Work): Promise<void> {
  const { FIRST_TEMPLATES } = await import('./starter');
  for (const { title, stepCodes } of FIRST_TEMPLATES) {
    const isUnlinked = allOf(eq(findingTemplates.title, title), sql`${findingTemplates.stepCodes} = '{}'`);
    await templateResource.saveAll(work, isUnlinked, { stepCodes }, 'updated');
  }
}

/** Gives a new firm its library. One that has templates keeps them. */
export async function seedTemplates(work: Work): Promise<void> {
  if ((await work.db.$count(findingTemplates)) > 0) return;
  const { FIRST_TEMPLATES, LATER_TEMPLATES } = await import('./starter');
  await addStarterTemplates(work, [...FIRST_TEMPLATES, ...LATER_TEMPLATES]);
}
