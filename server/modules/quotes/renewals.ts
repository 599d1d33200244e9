import { eq, inArray, ne, type SQL } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { subscriptionLifecycle } from '@contract/lifecycles/subscriptions';
import { asInput, totalsOf } from '@contract/quoting';
import type { ChangeInput, LineInput } from '@contract/schemas/quotes';
import { quoteScope, subscriptionScope } from '../../access/sales';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import { nextState } from '../../platform/moves';
import type { VendorRow } from '../../schema/companies';
import { quotes, type QuoteRow } from '../../schema/quotes';
import { subscriptionLines, subscriptions, type SubscriptionRow } from '../../schema/subscriptions';
import { draftCopy, priceCopy } from './copies';
import { createQuote, linesOf, requireSameSeller, sellerOf, sellerTo, writeLines } from './drafting';
import { quoteResource } from './resource';
import { statementOf } from './statement';

// Quotes that follow a subscription: its changes, its renewal, and their revisions.

async function nextTermOf({ db }: Context, id: string): Promise<SubscriptionRow | undefined> {
  const follows = allOf(eq(subscriptions.renewsId, id), ne(subscriptions.status, 'cancelled'));
  return (await db.select().from(subscriptions).where(follows))[0];
}

export async function requireNoRenewal(work: Work, subscriptionId: string): Promise<void> {
  if (await nextTermOf(work, subscriptionId)) throw conflict(t('This subscription has been renewed already.'));
}

/** Another seller gets the days that the work takes, and none of the first one's amounts or words. */
function forAnotherSeller(line: LineInput): LineInput[] {
  const days = line.override?.days;
  const override = days ? { days, reason: t('As in the last term.') } : null;
  return line.serviceId ? [{ ...line, override, resalePrice: null, discount: null }] : [];
}

/** A term's recurring lines from a position on, each as it was agreed, and how many lines the term has in all. */
async function linesToRenew(
  { db }: Work,
  term: SubscriptionRow,
  seller: VendorRow,
  from = 0,
): Promise<{ lines: LineInput[]; renewedLines: number }> {
  const sold = await db
    .select()
    .from(subscriptionLines)
    .where(eq(subscriptionLines.subscriptionId, term.id))
    .orderBy(subscriptionLines.position);
  const lines = sold.filter(({ position, recurs }) => position >= from && recurs).map(asInput);
  return { lines: seller.id === term.sellerId ? lines : lines.flatMap(forAnotherSeller), renewedLines: sold.length };
}

const isRenewalOf = (term: SubscriptionRow, seller: VendorRow): SQL =>
  allOf(eq(quotes.forSubscriptionId, term.id), eq(quotes.kind, 'renewal'), eq(quotes.sellerId, seller.id));

/** Drafts the next term with each of this one's lines. A repeat returns the renewal that is under way. */
export async function quoteRenewal(work: Work, subscriptionId: string): Promise<QuoteRow> {
  const term = await subscriptionScope.lock(work, subscriptionId);
  nextState(subscriptionLifecycle, 'renew', term.status, work.actor);
  await requireNoRenewal(work, subscriptionId);
  const seller = await sellerTo(work, term.customerId);
  const isUnderWay = allOf(isRenewalOf(term, seller), inArray(quotes.status, ['draft', 'sent', 'accepted']));
  const [underWay] = await work.db.select().from(quotes).where(isUnderWay);
  if (underWay) return underWay;
  const { lines, renewedLines } = await linesToRenew(work, term, seller);
  const [agreed] =
    term.quoteId && seller.id === term.sellerId
      ? await work.db.select().from(quotes).where(eq(quotes.id, term.quoteId))
      : [];
  // What was left empty then gets today's defaults.
  const statement = agreed && {
    schedule: agreed.schedule,
    deliverables: agreed.deliverables || undefined,
    assumptions: agreed.assumptions || undefined,
    legalTermsId: agreed.legalTermsId ?? undefined,
  };
  const origin = { ...statement, kind: 'renewal', forSubscriptionId: term.id, renewedLines } as const;
  return draftCopy(work, { ...term, seller, lines }, origin);
}

export async function quoteChange(work: Work, subscriptionId: string, input: ChangeInput): Promise<QuoteRow> {
  const subscription = await subscriptionScope.load(work, subscriptionId);
  nextState(subscriptionLifecycle, 'change', subscription.status, work.actor);
  await requireSameSeller(work, subscription);
  const { customerId, planId, currency, taxRate } = subscription;
  const origin = { kind: 'change', forSubscriptionId: subscriptionId } as const;
  return createQuote(work, customerId, { taxRate, ...input, planId, currency }, origin);
}

/** A renewal's revision also takes the lines that its term has gained meanwhile. */
export async function reviseQuote(work: Work, id: string): Promise<QuoteRow> {
  const { kind, forSubscriptionId, number } = await quoteScope.load(work, id);
  const renewed = kind === 'renewal' && forSubscriptionId && (await subscriptionScope.lock(work, forSubscriptionId));
  const quote = await quoteScope.lock(work, id);
  const status = nextState(quoteLifecycle, 'revise', quote.status, work.actor);
  const seller = await sellerOf(work, quote);
  if (renewed) await requireNoRenewal(work, renewed.id);
  const gained = renewed ? await linesToRenew(work, renewed, seller, quote.renewedLines) : undefined;
  await quoteResource.save(work, quote, { status }, status);
  const lines = [...(await linesOf(work, quote)).map(asInput), ...(gained?.lines ?? [])];
  const origin = { ...statementOf(quote), kind, forSubscriptionId, number, renewedLines: gained?.renewedLines };
  const request = { ...quote, seller, lines, keepsPlan: kind === 'change' };
  return draftCopy(work, request, { ...origin, revision: quote.revision + 1 });
}

async function extendDraft(work: Work, draft: QuoteRow, term: SubscriptionRow, seller: VendorRow): Promise<void> {
  const { lines, renewedLines } = await linesToRenew(work, term, seller, draft.renewedLines);
  if (lines.length === 0) return;
  const earlier = await linesOf(work, draft);
  const gained = await priceCopy(work, { ...draft, seller, lines });
  const added = gained.lines.map((line) => ({ ...line, position: earlier.length + line.position }));
  await writeLines(work, draft, added);
  const { tax } = totalsOf([...earlier, ...added], draft.taxRate);
  const gaps = [...new Set([...draft.gaps, ...gained.head.gaps])];
  await quoteResource.save(work, draft, { renewedLines, tax, gaps }, 'updated');
}

/**
 * Carries a term's lines from a position on to what follows it: into a renewal that is still a draft, or as a draft change
 * to the next term. A renewal that was sent is frozen, and gets them when it is revised or converted.
 */
export async function carryForward(work: Work, term: SubscriptionRow, from: number): Promise<void> {
  const seller = await sellerTo(work, term.customerId);
  const next = await nextTermOf(work, term.id);
  if (!next) {
    const isDraft = allOf(isRenewalOf(term, seller), eq(quotes.status, 'draft'));
    for (const draft of await work.db.select().from(quotes).where(isDraft).for('no key update'))
      await extendDraft(work, draft, term, seller);
    return;
  }
  const { lines } = await linesToRenew(work, term, seller, from);
  if (lines.length === 0 || next.status !== 'active' || next.sellerId !== seller.id) return;
  const notes = t('These were added to the last term after its renewal was agreed.');
  const request = { ...next, seller, lines, keepsPlan: true };
  await draftCopy(work, request, { kind: 'change', forSubscriptionId: next.id, notes });
}
