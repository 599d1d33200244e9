import { eq } from 'drizzle-orm';
import { readableOnWhite } from '@contract/color';
import { dateIn, formatDate, formatInstant } from '@contract/dates';
import { QUOTE_STATUS_LABELS } from '@contract/lifecycles/quotes';
import { formatMoney } from '@contract/money';
import { effortOf } from '@contract/quoting';
import { BuyerQuote } from '@contract/schemas/quotes';
import { countOf } from '@contract/text';
import { customerScope } from '../../access/companies';
import { brandingFor, loadFirm, logoKeyOf } from '../../access/firm';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { plain, type Block, type Layout, type Run } from '../../platform/documents/layout';
import { renderBytes } from '../../platform/documents/render';
import { vendors } from '../../schema/companies';
import { quoteResource } from './resource';

type Offered = ReturnType<typeof BuyerQuote.parse>;

const bold = (text: string): Run[] => [{ text, bold: true }];
const heading = (level: 2 | 3, text: string): Block => ({ type: 'heading', level, text });
const partyOf = ({ legalName, name, address }: Record<'legalName' | 'name' | 'address', string>): string =>
  [legalName || name, address].filter(Boolean).join(', ');

function priceTable({ lines, currency, subtotal, taxRate, tax, total }: Offered): Block {
  const money = (amount: number): string => formatMoney(amount, currency);
  const taxRows = [
    ['Subtotal', '', money(subtotal)],
    [`Tax, ${taxRate}%`, '', money(tax)],
  ];
  const rows = [
    ...lines.map((line) => [line.name, line.serviceId ? effortOf(line) : '', money(line.price)]),
    ...(taxRate > 0 ? taxRows : []),
  ];
  return {
    type: 'table',
    header: ['Item', 'Effort', `Price (${currency})`].map(plain),
    rows: [...rows.map((row) => row.map(plain)), ['Total', '', money(total)].map(bold)],
    widths: [4, 3, 2.4],
    rightAligned: [2],
  };
}

function scopeBlocks({ lines }: Offered): Block[] {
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
  return blocks.length > 0 ? [heading(2, 'What the price is based on'), ...blocks] : [];
}

async function quoteLayout(context: Context, id: string): Promise<Layout> {
  // Whoever asks, the document is made from the customer's view, which has no wholesale price to leak.
  const quote = BuyerQuote.parse(await quoteResource.show(context, id));
  const customer = await customerScope.load(context, quote.customerId);
  const branding = await brandingFor(context.db, { vendorId: quote.sellerId });
  const logoKey = logoKeyOf(branding);
  const { timeZone, settings } = await loadFirm(context.db);
  const seller = theRow(await context.db.select().from(vendors).where(eq(vendors.id, quote.sellerId)));
  const { status, sentAt, validUntil, answeredAt } = quote;
  const facts: [string, string | null | false][] = [
    ['For', partyOf(customer)],
    ['From', quote.isDirect ? settings.quoteSender : partyOf(seller)],
    [
      'Plan',
      quote.kind === 'change'
        ? `Added to the current term of ${quote.plan.name}`
        : `${quote.plan.name}, for ${countOf(quote.termMonths, 'month')}`,
    ],
    ['Sent', sentAt && formatDate(dateIn(timeZone, sentAt))],
    ['Valid until', validUntil && formatDate(validUntil)],
    [
      status === 'declined' ? 'Declined' : 'Accepted',
      ['accepted', 'converted', 'declined'].includes(status) &&
        answeredAt &&
        `by ${quote.answeredByName}, ${formatInstant(answeredAt, timeZone)} (${timeZone})`,
    ],
    ['Status', ['expired', 'superseded'].includes(status) && QUOTE_STATUS_LABELS[status]],
    ['Your order', quote.purchaseOrder],
  ];
  return {
    title: `Quote ${quote.name}`,
    subtitle: quote.kind === 'renewal' ? `Renewal for ${customer.name}` : `Security testing for ${customer.name}`,
    author: branding.displayName,
    color: readableOnWhite(branding.primaryColor),
    footer: [branding.displayName, branding.supportEmail].filter(Boolean).join(' · '),
    isDraft: status === 'draft',
    facts: facts.filter((fact): fact is [string, string] => Boolean(fact[1])),
    blocks: [
      priceTable(quote),
      ...(quote.notes ? [heading(2, 'Notes'), { type: 'markdown', text: quote.notes } as const] : []),
      ...scopeBlocks(quote),
    ],
    images: logoKey ? { logo: await context.runtime.files.localPath(logoKey) } : {},
  };
}

export async function quotePdf(context: Context, id: string): Promise<{ filename: string; content: Buffer }> {
  const layout = await quoteLayout(context, id);
  return {
    filename: `${layout.title.replace(' ', '-')}.pdf`,
    content: await renderBytes(context.runtime, layout, 'pdf'),
  };
}
