import { readFile } from 'node:fs/promises';
import { eq, inArray } from 'drizzle-orm';
import { scoreCvss } from '@contract/cvss';
import { libraryImageUrl } from '@contract/markdown';
import type { Translations } from '@contract/schemas/templates';
import { mapTexts, MOVED_FILE, type MovedTemplate } from '../../modules/imports';
import { templateResource } from '../../modules/templates';
import type { Work } from '../../platform/context';
import { anyOf, lockName } from '../../platform/database/sql';
import { findingTemplates, libraryImages } from '../../schema/desk';
import { fingerprintOf, inFirmFields, severityOf, type Arrival } from './arrival';

const MOST_TAGS = 50;
const OTHER_VECTOR = {
  key: 'statedVector',
  label: 'Stated CVSS vector',
  type: 'text',
  choices: [],
  internal: false,
  retired: false,
} as const;

async function libraryUrlOf({ context: { db, now, runtime }, files }: Arrival, key: string): Promise<string> {
  const file = files.get(key);
  const find = async (): Promise<string | undefined> =>
    (await db.select().from(libraryImages).where(eq(libraryImages.sha256, key)))[0]?.id;
  if (file && !(await find())) {
    const stored = await runtime.files.keepBytes(await readFile(file.path));
    await db
      .insert(libraryImages)
      .values({ ...stored, sha256: key, contentType: file.contentType, createdAt: now })
      .onConflictDoNothing();
  }
  return libraryImageUrl((await find()) as string);
}

async function withImages(arrival: Arrival, template: MovedTemplate): Promise<MovedTemplate> {
  const urls = new Map<string, string>();
  for (const [, key = ''] of JSON.stringify(template).matchAll(MOVED_FILE))
    if (arrival.files.has(key)) urls.set(key, await libraryUrlOf(arrival, key));
  return urls.size === 0
    ? template
    : mapTexts(template, (text) => text.replace(MOVED_FILE, (all, key: string) => urls.get(key) ?? all));
}

async function rowOf(
  work: Work,
  arrival: Arrival,
  template: MovedTemplate,
): Promise<Omit<typeof findingTemplates.$inferInsert, 'createdAt'>> {
  const { title, category, description, impact, evidence, remediation, references, scannerRules, language } = template;
  const [cwe, ...otherCwes] = template.cwes;
  const cvss = scoreCvss(template.cvssVector ?? '');
  const severity = severityOf(arrival, template);
  // In a template the vector sets the severity, so one that says otherwise is kept beside it.
  const agreeing = 'vector' in cvss && cvss.severity === severity ? cvss : undefined;
  if (!arrival.fields.has(' vector')) arrival.fields.set(' vector', { ...OTHER_VECTOR, choices: [] });
  const custom = { ...template.custom, ...('vector' in cvss && !agreeing && { ' vector': cvss.vector }) };
  const translations: Translations = {};
  for (const [code, texts] of Object.entries(template.translations))
    translations[code] = { ...texts, custom: await inFirmFields(work, arrival, texts.custom) };
  const tags = [...(severity ? [] : ['unrated']), ...template.tags.map((tag) => tag.toLowerCase()).filter(Boolean)];
  return {
    ...{
      title,
      category,
      description,
      impact,
      evidence,
      remediation,
      references,
      scannerRules,
      language,
      cwe,
      otherCwes,
      translations,
    },
    ...{ severity: severity ?? 'info', cvssVector: agreeing?.vector, cvssScore: agreeing?.score },
    custom: await inFirmFields(work, arrival, custom),
    stepCodes: template.stepCodes,
    tags: [...new Set(tags)].slice(0, MOST_TAGS),
  };
}

const wordsOf = ({
  title,
  description,
  remediation,
}: Record<'title' | 'description' | 'remediation', string>): string =>
  fingerprintOf(title, description.trim(), remediation.trim());

/** One is here already if an import brought it, edited or not, or if one that was written here has its words. */
export async function storeTemplates(arrival: Arrival, batch: MovedTemplate[]): Promise<{ skipped: number }> {
  const importId = arrival.row.id;
  const keyed: { importKey: string; template: MovedTemplate }[] = [];
  for (const template of batch)
    keyed.push({ importKey: fingerprintOf(template), template: await withImages(arrival, template) });
  return arrival.context.transact(async (work) => {
    await lockName(work.db, 'imports');
    const { title, description, remediation, importKey } = findingTemplates;
    const stored = await work.db
      .select({ title, description, remediation, importKey, importId: findingTemplates.importId })
      .from(findingTemplates)
      .where(
        anyOf(
          inArray(
            importKey,
            keyed.map((each) => each.importKey),
          ),
          inArray(
            title,
            batch.map((each) => each.title),
          ),
        ),
      );
    const earlier = stored.filter((each) => each.importId !== importId);
    const known = new Set([...earlier.map((each) => each.importKey), ...earlier.map(wordsOf)]);
    const fresh = keyed.filter((each) => !known.has(each.importKey) && !known.has(wordsOf(each.template)));
    const rows = [];
    // A retry finds some of its own stored.
    for (const each of fresh.filter((one) => !stored.some((row) => row.importKey === one.importKey)))
      rows.push({ ...(await rowOf(work, arrival, each.template)), importId, importKey: each.importKey });
    await templateResource.insertAll(work, rows, 'imported');
    return { skipped: batch.length - fresh.length };
  });
}
