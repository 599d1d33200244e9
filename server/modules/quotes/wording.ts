import { eq } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { Language } from '@contract/languages';
import { formatNumber } from '@contract/numbers';
import type { RecordedAnswer } from '@contract/schemas/catalog';
import { languageOfCustomer } from '../../access/languages';
import { loadWords } from '../../access/words';
import type { Context } from '../../platform/context';
import { selectable, theRow } from '../../platform/database/sql';
import { inLanguage } from '../../platform/language';
import { quoteLines, quotes, type QuoteLineRow, type QuoteRow } from '../../schema/quotes';
import { presentTerms } from './statement';

interface Wording {
  head: Pick<QuoteRow, 'planName' | 'deliverables' | 'assumptions' | 'legalTerms'> & { language: Language };
  lines: Pick<QuoteLineRow, 'id' | 'name' | 'answers'>[];
  /** The seller's texts that stay in the seller's language. */
  untranslated: string[];
}

/** A draft as its customer will read it. Sending makes these words the quote's own. */
export async function inCustomersWords({ db }: Context, draft: QuoteRow): Promise<Wording> {
  const language = await languageOfCustomer(db, draft.customerId);
  const words = await loadWords(db, language, draft.sellerId);
  const untranslated = new Set<string>();
  function say(text: string): string {
    if (words.lacks(text)) untranslated.add(text);
    return words.of(text);
  }
  function labelOf({ value, label }: RecordedAnswer): string {
    if (typeof value === 'boolean') return value ? t('Yes') : t('No');
    return typeof value === 'number' ? formatNumber(value) : words.of(label);
  }
  const { terms } = theRow(
    await db
      .select({ terms: selectable(presentTerms) })
      .from(quotes)
      .where(eq(quotes.id, draft.id)),
  );
  const stored = await db
    .select()
    .from(quoteLines)
    .where(eq(quoteLines.quoteId, draft.id))
    .orderBy(quoteLines.position);
  const lines = inLanguage(language, () =>
    stored.map(({ id, name, serviceId, answers }) => ({
      ...{ id, name: serviceId ? say(name) : name },
      answers: answers.map((answer) => ({ ...answer, question: say(answer.question), label: labelOf(answer) })),
    })),
  );
  // Terms are whole in one language or the other.
  if (terms && !words.find(terms.text)) say(terms.text);
  const head = {
    ...{ language, planName: say(draft.planName) },
    ...{ deliverables: say(draft.deliverables), assumptions: say(draft.assumptions) },
    legalTerms: terms && { ...terms, name: words.of(terms.name), text: words.find(terms.text) ?? terms.text },
  };
  return { head, lines, untranslated: [...untranslated] };
}
