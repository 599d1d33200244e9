import { z } from 'zod';
import { QUOTE_STATUSES } from '../lifecycles/quotes';
import { Answer, RecordedAnswer } from './catalogue';
import {
  type AnyView,
  CalendarDate,
  Currency,
  Id,
  Instant,
  LongText,
  Money,
  Name,
  Reference,
  ShortText,
  Version,
  VersionedRecord,
} from './common';

export const QUOTE_KINDS = ['new', 'renewal', 'change'] as const;

const UnpricedLine = z.object({
  id: Id,
  serviceId: Id.nullable(),
  name: z.string(),
  answers: z.array(RecordedAnswer),
  days: z.number(),
  assessmentsPerTerm: z.int(),
});
/** `price` is what the customer pays. */
const BuyerLine = UnpricedLine.extend({ price: Money });
const SellerLine = BuyerLine.extend({ dayRate: Money, listPrice: Money, wholesalePrice: Money, resalePrice: Money });
export type QuoteLine = AnyView<typeof UnpricedLine, typeof SellerLine>;

export const UnpricedQuote = VersionedRecord.extend({
  name: z.string(),
  number: z.int(),
  revision: z.int(),
  kind: z.enum(QUOTE_KINDS),
  status: z.enum(QUOTE_STATUSES),
  customerId: Id,
  customer: Reference,
  sellerId: Id,
  seller: Reference,
  planId: Id,
  plan: Reference,
  termMonths: z.int(),
  services: z.string(),
  lines: z.array(UnpricedLine),
  validUntil: CalendarDate.nullable(),
  sentAt: Instant.nullable(),
  answeredAt: Instant.nullable(),
  answeredByName: z.string(),
  declineReason: z.string(),
  subscriptionId: Id.nullable(),
});

export const BuyerQuote = UnpricedQuote.extend({
  lines: z.array(BuyerLine),
  notes: z.string(),
  purchaseOrder: z.string(),
  currency: z.string(),
  total: Money,
});

export const SellerQuote = BuyerQuote.extend({
  lines: z.array(SellerLine),
  listTotal: Money,
  wholesaleTotal: Money,
  margin: z.int(),
});

export type Quote = Omit<AnyView<typeof UnpricedQuote, typeof SellerQuote>, 'lines'> & { lines: QuoteLine[] };

export const LineInput = z.object({
  serviceId: Id,
  answers: z.record(z.string(), Answer.nullable()).default({}),
  assessmentsPerTerm: z.int().min(1).max(52).nullish(),
});
export type LineInput = z.infer<typeof LineInput>;

export const QuoteInput = z.object({
  planId: Id,
  lines: z.array(LineInput).min(1, 'Add at least one service.').max(50),
  currency: Currency.optional(),
  notes: LongText.optional(),
});
export type QuoteInput = z.infer<typeof QuoteInput>;

export const QuoteChanges = QuoteInput.partial().extend({ version: Version });
export type QuoteChanges = z.infer<typeof QuoteChanges>;

export const Acceptance = z.object({ name: Name.optional(), purchaseOrder: ShortText.optional() });
export type Acceptance = z.infer<typeof Acceptance>;
