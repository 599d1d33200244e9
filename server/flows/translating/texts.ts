import { createHash } from 'node:crypto';
import { desc, inArray, sql } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { placeholdersIn } from '@contract/placeholders';
import type { TranslatedText, TranslationChanges, TranslationQuery } from '@contract/schemas/translations';
import { actsAs } from '@contract/roles';
import { inSentence, listOf } from '@contract/text';
import { fieldLabel } from '@contract/words/fields';
import { templateScope } from '../../access/desk';
import { loadWords, type Words } from '../../access/words';
import { changeTemplate, codeFor, templateResource, textsOf, withText } from '../../modules/templates';
import type { Context, Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { ApiError, forbidden, invalid, notFound } from '../../platform/errors';
import { changes } from '../../platform/history/changes';
import type { TemplateRow } from '../../schema/desk';
import { translations } from '../../schema/translations';
import { KINDS, sourcesOf, type Kind, type Row } from './kinds';

export interface Translated {
  row: Row;
  texts: TranslatedText[];
}

const partnerOf = ({ actor }: Context): string | undefined =>
  actor.accountType === 'vendor' ? actor.companyId : undefined;

/** What each row was before its changes, newest first, as far as the history knows. */
async function formerRows({ db }: Context, rows: Row[]): Promise<Map<string, Row[]>> {
  const formers = new Map(rows.map((row) => [row.id, [row]]));
  const made = await db
    .select({ id: changes.recordId, values: changes.values })
    .from(changes)
    .where(sql`${inArray(changes.recordId, [...formers.keys()])} and ${changes.effect} = 'changed'`)
    .orderBy(desc(changes.sequence));
  for (const { id, values } of made) {
    const states = formers.get(id ?? '') ?? [];
    const before = Object.entries(values).flatMap(([name, { from }]) => (from === null ? [] : [[name, from]]));
    states.push({ ...states.at(-1), ...Object.fromEntries(before) } as Row);
  }
  return formers;
}

/** `sections.scope.title` reads "Title". A key in between is told by the source beside it. */
function labelOf(field: string): string {
  const [first = '', ...others] = field.split('.');
  if (first === 'custom') return others.join('.');
  return others.length === 2 ? `${fieldLabel(first)}: ${inSentence(fieldLabel(others[1] ?? ''))}` : fieldLabel(first);
}

function textsIn(kind: Kind, [row, ...formers]: Row[], words: Words): TranslatedText[] {
  const template = kind === KINDS.template ? (row as Row & TemplateRow) : undefined;
  const code = template && codeFor(template, words.language);
  const own = textsOf((code && template.translations[code]) || {});
  const earlier = formers.map((former) => sourcesOf(kind, former));
  const seen = new Set<string>();
  return [...sourcesOf(kind, row as Row)].flatMap(([field, source]): TranslatedText[] => {
    // Fields with one source have one translation.
    if (!template && seen.has(source)) return [];
    seen.add(source);
    const place = { field, source, label: labelOf(field) };
    const isOutdated = template?.outdatedTranslations.includes(`${code}.${field}`) ?? false;
    const text = own.get(field) || words.find(source);
    if (text) return [{ ...place, text, state: isOutdated ? 'outdated' : 'translated' }];
    const former = earlier.map((sources) => words.find(sources.get(field) ?? '')).find(Boolean);
    return [{ ...place, text: former ?? '', state: former ? 'outdated' : 'missing' }];
  });
}

export async function loadTranslated(context: Context, query: TranslationQuery, id?: string): Promise<Translated[]> {
  const kind = KINDS[query.kind];
  if (!actsAs(context.actor, ...kind.roles)) throw forbidden();
  const rows = (await kind.rows(context)).filter((row) => !id || row.id === id);
  const [formers, words] = [
    await formerRows(context, rows),
    await loadWords(context.db, query.language, partnerOf(context)),
  ];
  return rows.map((row) => ({ row, texts: textsIn(kind, formers.get(row.id) ?? [row], words) }));
}

export async function oneTranslated(context: Context, query: TranslationQuery, id: string): Promise<Translated> {
  const [found] = await loadTranslated(context, query, id);
  if (!found) throw notFound('record');
  return found;
}

function check(present: TranslatedText | undefined, sent: TranslationChanges['texts'][number], index: number): string {
  if (!present) throw invalid({ [`texts.${index}.field`]: t('This record has no such text.') });
  const { source = present.source, before = present.text } = sent;
  if (source !== present.source)
    throw new ApiError(
      409,
      'changed-since',
      t('“{label}” was reworded while you translated it. Compare it again.', { label: present.label }),
    );
  if (before !== present.text && sent.text !== present.text)
    throw new ApiError(
      409,
      'changed-since',
      t('Someone else translated “{label}” meanwhile. Compare it again.', { label: present.label }),
    );
  const kept = placeholdersIn(sent.text);
  const lost = placeholdersIn(source).filter((name) => !kept.includes(name));
  if (sent.text.trim() && lost.length > 0)
    throw invalid({
      [`texts.${index}.text`]: t('Keep {placeholders} as it is written.', {
        placeholders: listOf(lost.map((name) => `{{${name}}}`)),
      }),
    });
  return source;
}

/** A template holds its translations itself, so that they are exported with it. */
async function translateTemplate(work: Work, id: string, { language, texts }: TranslationChanges): Promise<void> {
  const template = await templateScope.lock(work, id);
  const code = codeFor(template, language);
  const own = texts.reduce(
    (all, { field, text }) => withText(all, field, text.trim()),
    template.translations[code] ?? {},
  );
  const saved = await changeTemplate(work, id, { translations: { ...template.translations, [code]: own } });
  const outdatedTranslations = saved.outdatedTranslations.filter((each) =>
    texts.every(({ field }) => each !== `${code}.${field}`),
  );
  if (outdatedTranslations.length < saved.outdatedTranslations.length)
    await templateResource.save(work, saved, { outdatedTranslations }, 'translated');
}

export async function translate(work: Work, id: string, input: TranslationChanges): Promise<void> {
  await lockName(work.db, 'translations');
  const { texts } = await oneTranslated(work, input, id);
  const sources = input.texts.map((sent, index) =>
    check(
      texts.find(({ field }) => field === sent.field),
      sent,
      index,
    ),
  );
  if (input.kind === 'template') return translateTemplate(work, id, input);
  for (const [index, source] of sources.entries()) {
    const set = { text: input.texts[index]?.text.trim() ?? '', createdAt: work.now };
    const sourceHash = createHash('sha256').update(source).digest('base64');
    await work.db
      .insert(translations)
      .values({ ...set, source, sourceHash, language: input.language, vendorId: partnerOf(work) })
      .onConflictDoUpdate({ target: [translations.language, translations.vendorId, translations.sourceHash], set });
  }
  await work.record(`${input.kind}.translated`, { id }, [input.language]);
}
