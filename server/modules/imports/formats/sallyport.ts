import { z } from 'zod';
import { t } from '@contract/i18n';
import type { ImportFormat } from '@contract/lifecycles/imports';
import type { CustomValues } from '@contract/schemas/finding-fields';
import type { Unpacked } from '../../../platform/archives';
import { at, listAt, textAt } from '../../../platform/loose-json';
import { UnreadableFile } from '../../../platform/unreadable';
import { mapTexts, MOVED_FILE, MovedField, type MovedProject, type MovedTemplate } from '../items';
import type { Plan } from '../plan';
import { entriesOf, labelOf } from './common';

/** An archive of the portal's own, or the JSON that “Export as JSON” saves. */
export async function readSallyport(
  document: unknown,
  plan: Plan,
  files: Map<string | undefined, Unpacked>,
): Promise<ImportFormat> {
  const defined = z.array(MovedField).safeParse(listAt(document, 'fields'));
  if (!defined.success) throw new UnreadableFile(t('The definitions of this archive’s fields are damaged.'));
  const fields = new Map(defined.data.map((field) => [field.key, field]));
  const keyOf = (key: string, value: unknown): string => {
    const type = Array.isArray(value)
      ? 'choices'
      : typeof value === 'string'
        ? 'markdown'
        : typeof value === 'number'
          ? 'number'
          : 'boolean';
    return plan.field(
      fields.get(key) ?? {
        key: /^[a-z]\w{0,39}$/i.test(key) ? key : undefined,
        label: labelOf(key),
        type,
        internal: true,
      },
    );
  };
  const withOwn = <Item>(item: Item): Item => ({
    ...item,
    custom: Object.fromEntries(
      entriesOf(at(item, 'custom')).map(([key, value]) => [keyOf(key, value), value]),
    ) as CustomValues,
  });
  const withFiles = <Item>(item: Item): Item =>
    mapTexts(item, (text) =>
      text.replace(MOVED_FILE, (_all, key: string) => {
        const file = files.get(`files/${key}`);
        if (!file) throw new UnreadableFile(t('This archive lacks one of its files.'));
        return plan.file(file, textAt(document, 'fileNames', key) || 'image');
      }),
    );

  for (const template of listAt(document, 'templates') as MovedTemplate[]) {
    const cwes = [at(template, 'cwe'), ...listAt(template, 'otherCwes'), ...listAt(template, 'cwes')].filter(
      Boolean,
    ) as number[];
    const translations = Object.fromEntries(
      entriesOf(at(template, 'translations')).map(([language, texts]) => [language, withOwn(texts as object)]),
    );
    await plan.template(withFiles({ ...withOwn(template), title: textAt(template, 'title'), cwes, translations }));
  }
  for (const project of listAt(document, 'projects') as MovedProject[]) {
    const assessments = (listAt(project, 'assessments') as MovedProject['assessments']).map((each) => ({
      ...each,
      findings: (listAt(each, 'findings') as typeof each.findings).map(withOwn),
    }));
    await plan.project(withFiles({ ...project, assessments }));
  }
  return listAt(document, 'projects').length > 0 ? 'sallyport-project' : 'sallyport-library';
}
