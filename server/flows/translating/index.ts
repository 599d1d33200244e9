import { translationCalls } from '@contract/calls/translations';
import { t } from '@contract/i18n';
import { WRITERS } from '@contract/records/checks';
import { actsAs, ROLES, SELLERS } from '@contract/roles';
import { TRANSLATED_KINDS, type TranslatedKind } from '@contract/schemas/translations';
import { quoteScope } from '../../access/sales';
import { loadWords } from '../../access/words';
import { answer, editTask, stateFor } from '../../modules/ai';
import { inCustomersWords } from '../../modules/quotes';
import type { Context } from '../../platform/context';
import { invalid } from '../../platform/errors';
import { command, post, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { KINDS, sourcesOf } from './kinds';
import { loadTranslated, oneTranslated, translate, type Translated } from './texts';

export { translate };

const STAFF = ['manager', 'engineer', 'sales'] as const;
const translators = { roles: [...STAFF, 'vendor-admin'] } as const;

const shown = ({ row, texts }: Translated): { name: string; texts: Translated['texts'] } => ({ name: row.name, texts });

/** What screens show of the firm's words. An internal field's stay inside the firm. */
async function shownSources(context: Context, withPassages: boolean): Promise<string[]> {
  const { actor } = context;
  const kinds: TranslatedKind[] = ['findingField', 'firm'];
  if (withPassages && actsAs(actor, ...WRITERS)) kinds.push('passage');
  const sources: string[] = [];
  for (const name of kinds)
    for (const row of await KINDS[name].rows(context))
      if (actor.accountType === 'staff' || !Reflect.get(row, 'internal'))
        sources.push(...sourcesOf(KINDS[name], row).values());
  return sources;
}

export default {
  routes: [
    read(translationCalls['GET /translations'], translators, async ({ context, query }) => {
      const kinds = TRANSLATED_KINDS.filter((name) => actsAs(context.actor, ...KINDS[name].roles));
      const all = await loadTranslated(context, { ...query, kind: query.kind ?? kinds[0] ?? 'template' });
      return {
        kinds,
        canDraft: context.actor.accountType === 'staff' && (await stateFor(context, null)) === 'ready',
        translatables: all.map(({ row: { id, name }, texts }) => {
          const counts = { translated: 0, outdated: 0, missing: 0 };
          for (const { state } of texts) counts[state] += 1;
          return { id, name, counts };
        }),
      };
    }),
    read(translationCalls['GET /translations/words'], { roles: ROLES }, async ({ context, query }) => {
      const words = await loadWords(context.db, query.language);
      const pairs = (await shownSources(context, query.passages)).map((source) => [source, words.of(source)] as const);
      return { words: Object.fromEntries(pairs.filter(([source, text]) => source !== text)) };
    }),
    read(translationCalls['GET /translations/:id/texts'], translators, async ({ context, params, query }) =>
      shown(await oneTranslated(context, query, params.id)),
    ),
    command(translationCalls['POST /translations/:id/texts'], translators, async ({ work, params, body }) => {
      await translate(work, params.id, body);
      return shown(await oneTranslated(work, body, params.id));
    }),
    post(
      translationCalls['POST /translations/:id/ai'],
      { roles: STAFF },
      async ({ context, params, body, response }) => {
        const text = (await oneTranslated(context, body, params.id)).texts.find(
          ({ field }) => field === body.field,
        )?.source;
        if (!text) throw invalid({ field: t('This record has no such text.') });
        const request = { task: 'translate', text, language: body.language } as const;
        await answer(context, response, editTask({ id: params.id, customerId: null }, [], request));
      },
    ),
    read(
      translationCalls['GET /quotes/:id/untranslated'],
      { roles: SELLERS, subject: quoteScope },
      async ({ context, params }) => {
        const quote = await quoteScope.load(context, params.id);
        if (quote.status !== 'draft') return { language: quote.language, untranslated: [] };
        const { head, untranslated } = await inCustomersWords(context, quote);
        return { language: head.language, untranslated };
      },
    ),
  ],
} satisfies Module;
