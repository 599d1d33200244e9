import { isDeepStrictEqual } from 'node:util';
import { t } from '@contract/i18n';
import { asInput } from '@contract/quoting';
import type { LineInput } from '@contract/schemas/quotes';
import type { Actor } from '../../platform/actor';
import { ApiError } from '../../platform/errors';
import type { QuoteLineRow, QuoteRow } from '../../schema/quotes';
import type { PlacedLine, PricingRequest } from './price-lines';

// Only staff change a quote's days or list price. These keep what staff set when a partner edits the draft.

export interface Draft {
  quote: QuoteRow;
  lines: QuoteLineRow[];
}

const refusal = (field: string, message: string): ApiError =>
  new ApiError(403, 'forbidden', message, { fields: { [field]: message } });
const isFirmPriced = (line: QuoteLineRow): boolean => line.override !== null || (!line.serviceId && line.listPrice > 0);

function asVendorsLine(line: LineInput, position: number, earlier: QuoteLineRow | undefined): LineInput {
  const kept = earlier?.serviceId === (line.serviceId ?? null) ? asInput(earlier) : undefined;
  if (line.override && !isDeepStrictEqual(line.override, kept?.override))
    throw refusal(`lines.${position}.override`, t('Only the testing firm can set days or a list price.'));
  if (line.discount && line.discount !== kept?.discount)
    throw refusal(`lines.${position}.discount`, t('Only the testing firm can give a discount.'));
  if (line.serviceId) return { ...line, override: kept?.override, discount: kept?.discount };
  // A partner's own free-text line costs it nothing: the price that it names is its resale price.
  const price = kept?.price ?? 0;
  if ((line.price ?? line.resalePrice ?? null) === null) return { ...line, price: kept?.price };
  return { ...line, price, resalePrice: line.resalePrice ?? (line.price === price ? null : line.price) };
}

/** The request as this actor may make it. A line's id counts once, and only if the draft has that line. */
export function withinRights(actor: Actor, request: PricingRequest, draft?: Draft): PricingRequest {
  const unclaimed = new Map(draft?.lines.map((line) => [line.id, line]));
  const isStaff = actor.accountType === 'staff';
  if (!isStaff && (request.discount ?? 0) !== (draft?.quote.discount ?? 0))
    throw refusal('discount', t('Only the testing firm can give a discount.'));
  if (!isStaff && draft && request.currency !== draft.quote.currency && draft.lines.some(isFirmPriced))
    throw refusal('currency', t('The testing firm has set prices on this quote, so only it can change the currency.'));
  const lines = request.lines.map((line, position) => {
    const earlier = unclaimed.get(line.id ?? '');
    unclaimed.delete(line.id ?? '');
    return { ...(isStaff ? line : asVendorsLine(line, position, earlier)), id: earlier?.id };
  });
  return { ...request, lines };
}

/** An override was given for one scope, and must not come to cover a wider one. */
export function requireSameTargets(actor: Actor, lines: PlacedLine[], draft?: Draft): void {
  const targetsOf = ({ answers, assessmentsPerTerm }: PlacedLine): unknown => [
    Object.fromEntries(answers.map(({ questionId, value }) => [questionId, value])),
    assessmentsPerTerm,
  ];
  for (const line of actor.accountType === 'staff' ? [] : lines) {
    const earlier = draft?.lines.find(({ id }) => id === line.id);
    if (!line.override || !earlier || isDeepStrictEqual(targetsOf(line), targetsOf(earlier))) continue;
    const message = t('The testing firm set the days or price of “{line}”, so only it can change that line’s scope.', {
      line: line.name,
    });
    throw refusal(`lines.${line.position}.answers`, message);
  }
}
