import { z } from 'zod';
import { t } from '../i18n';
import { QUOTE_STATUSES } from '../lifecycles/quotes';
import { Answer, RecordedAnswer } from './catalog';
import { LegalTerms } from './clauses';
import {
  Amount,
  CalendarDate,
  Currency,
  Id,
  Instant,
  LongText,
  Money,
  Name,
  Percentage,
  Reference,
  ShortText,
  SignedMoney,
  Version,
  VersionedRecord,
  type AnyView,
} from './common';
import { PaymentSchedule, PaymentStep } from './orders';

export const QUOTE_KINDS = ['new', 'renewal', 'change'] as const;

/** Days or a list price that staff set in place of the catalog's. */
export const Override = z.object({
  days: z.number().min(0.5).max(10_000).multipleOf(0.5).nullish(),
  listPrice: Amount.nullish(),
  reason: ShortText.min(1, { error: () => t('Say why the catalog does not apply.') }),
});
export type Override = z.infer<typeof Override>;

const UnpricedLine = z.object({
  id: Id,
  serviceId: Id.nullable(),
  /** The existing project that a renewal's or a change's line is for. */
  projectId: Id.nullable(),
  name: z.string(),
  answers: z.array(RecordedAnswer),
  days: z.number(),
  assessmentsPerTerm: z.int(),
  /** Lines with the same project and bundle are tested together, in the same assessments. */
  bundle: z.int(),
  /** Whether a renewal repeats it. A service always is. */
  recurs: z.boolean(),
});
/** `price` is what the customer pays. */
const BuyerLine = UnpricedLine.extend({ price: Money });
const SellerLine = BuyerLine.extend({
  baseDays: z.number(),
  dayRate: Money,
  override: Override.nullable(),
  /** What was agreed for this line in the last term. A discount on the whole quote takes its place. */
  discount: z.number(),
  listPrice: Money,
  wholesalePrice: Money,
  resalePrice: Money,
  /** False while the resale price follows the default markup. */
  hasOwnResale: z.boolean(),
});
export type QuoteLine = AnyView<typeof UnpricedLine, typeof SellerLine>;
export type PricedLine = Omit<z.infer<typeof SellerLine>, 'id' | 'projectId' | 'price'>;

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
  /** Sold by the firm itself. */
  isDirect: z.boolean(),
  planId: Id,
  plan: Reference,
  termMonths: z.int(),
  services: z.string(),
  lines: z.array(UnpricedLine),
  validUntil: CalendarDate.nullable(),
  sentAt: Instant.nullable(),
  answeredAt: Instant.nullable(),
  answeredByName: z.string(),
  /** The seller who recorded an answer that was given outside the portal. */
  recordedByName: z.string(),
  declineReason: z.string(),
  withdrawReason: z.string(),
  /** Of an open renewal: the lines that its term has gained since, and that it lacks. */
  omits: z.array(z.string()),
  /** Nothing can be sold while this holds. */
  customerArchived: z.boolean(),
  /** The subscription that it renews or changes, and the one that it became. */
  forSubscriptionId: Id.nullable(),
  subscriptionId: Id.nullable(),
});

export const BuyerQuote = UnpricedQuote.extend({
  lines: z.array(BuyerLine),
  notes: z.string(),
  deliverables: z.string(),
  assumptions: z.string(),
  schedule: z.array(PaymentStep),
  /** A draft shows their present version. Sending fixes it. */
  legalTerms: LegalTerms.nullable(),
  /** What the customer would like changed before it answers. */
  changeRequest: z.string(),
  /** Who signed, and from which network address. Both are empty for an answer that a seller recorded. */
  signerEmail: z.string(),
  signerAddress: z.string(),
  /** Of the PDF that was accepted. */
  signedSha256: z.string().nullable(),
  purchaseOrder: z.string(),
  currency: z.string(),
  subtotal: Money,
  taxRate: z.number(),
  tax: Money,
  total: Money,
});

export const SellerQuote = BuyerQuote.extend({
  lines: z.array(SellerLine),
  legalTermsId: Id.nullable(),
  canBeMailed: z.boolean(),
  discount: z.number(),
  terms: z.object({
    planDiscount: z.number(),
    discount: z.number(),
    wholesaleDiscount: z.number(),
    markup: z.number(),
  }),
  listTotal: Money,
  wholesaleTotal: Money,
  margin: SignedMoney,
  /** What today's catalog asks of a copied draft that its original did not answer. It cannot be sent with any. */
  gaps: z.array(z.string()),
});

export type Quote = Omit<AnyView<typeof UnpricedQuote, typeof SellerQuote>, 'lines'> & { lines: QuoteLine[] };

/** A service with its answers or, with no `serviceId`, a `name` and a `price`. */
export const LineInput = z.object({
  /** Of the draft's line that this one continues, so that what staff set on it stays when a partner edits. */
  id: Id.nullish(),
  serviceId: Id.nullish(),
  projectId: Id.nullish(),
  answers: z.record(z.string(), Answer.nullable()).default({}),
  assessmentsPerTerm: z.int().min(1).max(52).nullish(),
  bundle: z.int().min(0).max(10_000).nullish(),
  recurs: z.boolean().nullish(),
  discount: Percentage.nullish(),
  override: Override.nullish(),
  name: Name.nullish(),
  price: Amount.nullish(),
  resalePrice: Amount.nullish(),
});
export type LineInput = z.infer<typeof LineInput>;

export const QuoteInput = z.object({
  planId: Id,
  lines: z
    .array(LineInput)
    .min(1, { error: () => t('Add at least one service.') })
    .max(200),
  currency: Currency.optional(),
  discount: Percentage.optional(),
  taxRate: z.number().min(0).max(100).multipleOf(0.001).optional(),
  notes: LongText.optional(),
  schedule: PaymentSchedule.optional(),
  /** Each of these three is the seller's default when it is left out. */
  deliverables: LongText.optional(),
  assumptions: LongText.optional(),
  legalTermsId: Id.nullish(),
});
export type QuoteInput = z.infer<typeof QuoteInput>;

export const QuoteChanges = QuoteInput.partial().extend({ version: Version });
export type QuoteChanges = z.infer<typeof QuoteChanges>;

/** A change keeps its subscription's plan and currency. */
export const ChangeInput = QuoteInput.omit({ planId: true, currency: true });
export type ChangeInput = z.infer<typeof ChangeInput>;

export const Acceptance = z.object({ name: Name.optional(), purchaseOrder: ShortText.optional() });
export type Acceptance = z.infer<typeof Acceptance>;

export const ChangeRequest = z.object({
  text: z
    .string()
    .trim()
    .min(1, { error: () => t('Say what you would like changed.') })
    .max(4000),
});

/** What the holder of a signing link is shown beside the PDF. */
export const Offer = BuyerQuote.pick({
  ...{ name: true, status: true, services: true, total: true, currency: true, validUntil: true },
  ...{ answeredByName: true, changeRequest: true, signedSha256: true },
} as const).extend({ customerName: z.string(), email: z.string() });
export type Offer = z.infer<typeof Offer>;

export const Conversion = z.object({
  startsOn: CalendarDate.nullish(),
  /** Lines to test as one project, with one report a round. */
  groups: z
    .array(z.object({ name: Name.optional(), lineIds: z.array(Id).min(1).max(50) }))
    .max(50)
    .optional(),
});
export type Conversion = z.infer<typeof Conversion>;

export const DirectSale = QuoteInput.omit({
  notes: true,
  deliverables: true,
  assumptions: true,
  legalTermsId: true,
}).extend({
  startsOn: CalendarDate.nullish(),
  purchaseOrder: ShortText.optional(),
});
export type DirectSale = z.infer<typeof DirectSale>;

export const PipelineStage = z.object({
  status: z.enum(QUOTE_STATUSES),
  currency: z.string(),
  count: z.int(),
  wholesale: Money,
  resale: Money,
});
export type PipelineStage = z.infer<typeof PipelineStage>;
