import { defaultStatement } from '@contract/clauses';
import { eq, type SQL } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { LegalTerms } from '@contract/schemas/clauses';
import { clausesOf } from '../../access/sales';
import type { Context } from '../../platform/context';
import { allOf, jsonObject, lookUp } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { clauses, type ClauseRow } from '../../schema/clauses';
import { quotes, type QuoteRow } from '../../schema/quotes';

/** What a quote says beside its prices. */
export type Statement = Partial<Pick<QuoteRow, 'notes' | 'deliverables' | 'assumptions' | 'schedule' | 'legalTermsId'>>;

export const statementOf = ({ notes, deliverables, assumptions, schedule, legalTermsId }: Statement): Statement => ({
  ...{ notes, deliverables, assumptions, schedule, legalTermsId },
});

/** The terms of a row of `quotes` as they read today. */
export const presentTerms: SQL<LegalTerms | null> = lookUp(
  jsonObject({ name: clauses.name, edition: clauses.edition, text: clauses.text }),
  clauses,
  eq(clauses.id, quotes.legalTermsId),
);

export async function requireOwnTerms({ db }: Context, sellerId: string, id?: string | null): Promise<void> {
  if (!id) return;
  const isOwn = allOf(eq(clauses.id, id), eq(clauses.vendorId, sellerId), eq(clauses.kind, 'terms'));
  if (!(await db.$count(clauses, isOwn))) throw invalid({ legalTermsId: t('Choose terms of this quote’s seller.') });
}

/** Fills what is left out with the seller's defaults. Terms that are no longer in use give way to them too. */
export async function withDefaults(context: Context, sellerId: string, given: Statement): Promise<Statement> {
  await requireOwnTerms(context, sellerId, given.legalTermsId);
  const usable: ClauseRow[] = await context.db
    .select()
    .from(clauses)
    .where(allOf(clausesOf(sellerId), eq(clauses.active, true)));
  const defaults = defaultStatement(usable, sellerId);
  const keepsTerms = given.legalTermsId === null || usable.some(({ id }) => id === given.legalTermsId);
  return {
    ...statementOf(given),
    deliverables: given.deliverables ?? defaults.deliverables,
    assumptions: given.assumptions ?? defaults.assumptions,
    legalTermsId: keepsTerms ? given.legalTermsId : defaults.legalTermsId,
  };
}
