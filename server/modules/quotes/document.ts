import { t } from '@contract/i18n';
import { explainSchedule } from '@contract/payments';
import { eq } from 'drizzle-orm';
import { readableOnWhite } from '@contract/color';
import { dateIn, formatDate, formatInstant } from '@contract/dates';
import { QUOTE_STATUS_LABELS } from '@contract/lifecycles/quotes';
import { formatMoney } from '@contract/money';
import { effortOf } from '@contract/quoting';
import { BuyerQuote } from '@contract/schemas/quotes';
import { contactsFor } from '../../access/contacts';
import { brandingFor, loadFirm, logoKeyOf } from '../../access/firm';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { factTable, paragraph, plain, type Block, type Layout, type Run } from '../../platform/documents/layout';
import { customers, vendors } from '../../schema/companies';
import { contacts } from '../../schema/contacts';
import type { QuoteRow } from '../../schema/quotes';
import { quoteResource } from './resource';
import { inCustomersWords } from './wording';

type Offered = ReturnType<typeof BuyerQuote.parse>;

const bold = (text: string): Run[] => [{ text, bold: true }];
const heading = (level: 2 | 3, text: string): Block => ({ type: 'heading', level, text });
const partyOf = ({ legalName, name, address }: Record<'legalName' | 'name' | 'address', string>): string =>
  [legalName || name, address].filter(Boolean).join(', ');

function priceTable({ lines, currency, subtotal, taxRate, tax, total }: Offered): Block {
  const money = (amount: number): string => formatMoney(amount, currency);
  const taxRows = [
    [t('Subtotal'), '', money(subtotal)],
    [t('Tax, {taxRate, number}%', { taxRate }), '', money(tax)],
  ];
  const rows = [
    ...lines.map((line) => [line.name, line.serviceId ? effortOf(line) : '', money(line.price)]),
    ...(taxRate > 0 ? taxRows : []),
  ];
  return {
    type: 'table',
    header: [t('Item'), t('Effort'), t('Price ({currency})', { currency })].map(plain),
    rows: [...rows.map((row) => row.map(plain)), [t('Total'), '', money(total)].map(bold)],
    widths: [4, 3, 2.4],
    rightAligned: [2],
  };
}

function targetBlocks({ lines }: Offered): Block[] {
  const blocks = lines
    .filter(({ answers }) => answers.length > 0)
    .flatMap(({ name, answers }): Block[] => [
      heading(3, name),
      {
        type: 'table',
        header: null,
        widths: [3, 2],
        rows: answers.map(({ question, label }) => [plain(question), plain(label)]),
      },
    ]);
  return blocks.length > 0 ? [heading(2, t('What the price is based on')), ...blocks] : [];
}

const section = (title: string, text: string): Block[] =>
  text.trim() ? [heading(2, title), { type: 'markdown', text, headingLevel: 3 }] : [];

function paymentBlocks({ schedule, subtotal, currency, taxRate }: Offered): Block[] {
  const rows = explainSchedule(schedule, subtotal).map(([when, amount]) =>
    [when, formatMoney(amount, currency)].map(plain),
  );
  const header = [t('When'), taxRate > 0 ? t('Before tax') : t('Amount')].map(plain);
  return [heading(2, t('Payment schedule')), { type: 'table', header, rows, widths: [7, 2.4], rightAligned: [1] }];
}

/** Whoever asks, the document is made from the customer's view, which has no wholesale price to leak. */
async function asOffered(context: Context, row: QuoteRow): Promise<Offered> {
  const quote = BuyerQuote.parse(await quoteResource.show(context, row.id));
  if (row.status !== 'draft') return quote;
  const { head, lines } = await inCustomersWords(context, row);
  const plan = { ...quote.plan, name: head.planName };
  return { ...quote, ...head, plan, lines: quote.lines.map((line, index) => ({ ...line, ...lines[index] })) };
}

export async function quoteLayout(context: Context, row: QuoteRow): Promise<Layout> {
  const quote = await asOffered(context, row);
  const customer = theRow(await context.db.select().from(customers).where(eq(customers.id, quote.customerId)));
  const [signer] = await context.db
    .select()
    .from(contacts)
    .where(contactsFor(customer.id, 'signer'))
    .orderBy(contacts.createdAt);
  const branding = await brandingFor(context.db, { vendorId: quote.sellerId });
  const logoKey = logoKeyOf(branding);
  const { timeZone, settings } = await loadFirm(context.db);
  const seller = theRow(await context.db.select().from(vendors).where(eq(vendors.id, quote.sellerId)));
  const { status, sentAt, validUntil, answeredAt } = quote;
  const facts: [string, string | null | false][] = [
    [
      t('For'),
      [partyOf(customer), signer && t('attention of {signer}', { signer: signer.name })].filter(Boolean).join(', '),
    ],
    [t('From::seller'), quote.isDirect ? settings.quoteSender : partyOf(seller)],
    [
      t('Plan'),
      quote.kind === 'change'
        ? t('Added to the current term of {plan}', { plan: quote.plan.name })
        : t('{plan}, for {termMonths, plural, one {# month} other {# months}}', {
            plan: quote.plan.name,
            termMonths: quote.termMonths,
          }),
    ],
    [t('Sent'), sentAt && formatDate(dateIn(timeZone, sentAt))],
    [t('Valid until'), validUntil && formatDate(validUntil)],
    [
      status === 'declined' ? t('Declined') : t('Accepted'),
      ['accepted', 'converted', 'declined'].includes(status) &&
        answeredAt &&
        t('by {answeredByName}, {answeredAt} ({timeZone})', {
          answeredByName: quote.answeredByName,
          answeredAt: formatInstant(answeredAt, timeZone),
          timeZone,
        }),
    ],
    [t('Status'), ['expired', 'superseded', 'withdrawn'].includes(status) && QUOTE_STATUS_LABELS[status]],
    [t('Your order'), quote.purchaseOrder],
  ];
  return {
    title: t('Quote {quote}', { quote: quote.name }),
    subtitle:
      quote.kind === 'renewal'
        ? t('Statement of work: renewal for {customer}', { customer: customer.name })
        : t('Statement of work: security testing for {customer}', { customer: customer.name }),
    author: branding.displayName,
    color: readableOnWhite(branding.primaryColor),
    footer: [branding.displayName, branding.supportEmail].filter(Boolean).join(' · '),
    isDraft: status === 'draft',
    facts: facts.filter((fact): fact is [string, string] => Boolean(fact[1])),
    blocks: [
      priceTable(quote),
      ...section(t('Notes'), quote.notes),
      ...targetBlocks(quote),
      ...section(t('Deliverables'), quote.deliverables),
      ...section(t('Assumptions'), quote.assumptions),
      ...paymentBlocks(quote),
      ...(quote.legalTerms
        ? section(
            t('{legalTerms}, version {edition}', {
              legalTerms: quote.legalTerms.name,
              edition: quote.legalTerms.edition,
            }),
            quote.legalTerms.text,
          )
        : []),
    ],
    images: logoKey ? { logo: await context.runtime.files.localPath(logoKey) } : {},
  };
}

/** The page that follows the accepted PDF in the countersigned copy. */
export async function signatureLayout(context: Context, quote: QuoteRow): Promise<Layout> {
  const layout = await quoteLayout(context, quote);
  const { timeZone } = await loadFirm(context.db);
  const moment = (instant: string | null): string =>
    instant ? `${formatInstant(instant, timeZone)} (${timeZone})` : '';
  const facts = (rows: Record<string, string>): Block => factTable(Object.entries(rows).filter(([, value]) => value));
  return {
    ...layout,
    title: t('Signatures'),
    subtitle: layout.title,
    facts: [],
    blocks: [
      paragraph(
        t(
          'The pages before this one are the statement of work that was offered and accepted. That file is attached to this one, unchanged, and has this SHA-256 hash:',
        ),
      ),
      { type: 'code', text: quote.signedSha256 ?? '' },
      heading(2, t('For the seller')),
      facts({ [t('Offered by')]: quote.sentByName || layout.author, [t('On')]: moment(quote.sentAt) }),
      heading(2, t('For the customer')),
      facts({
        [t('Accepted by')]: quote.answeredByName,
        [t('On')]: moment(quote.answeredAt),
        [t('Email')]: quote.signerEmail,
        [t('Network address')]: quote.signerAddress,
        [t('Recorded by')]:
          quote.recordedByName &&
          t('{recordedByName}, from an answer given outside the portal', { recordedByName: quote.recordedByName }),
        [t('Purchase order')]: quote.purchaseOrder,
      }),
    ],
  };
}
