import { eq } from 'drizzle-orm';
import { formatDate } from '@contract/dates';
import { formatMoney } from '@contract/money';
import { BuyerQuote } from '@contract/schemas/quotes';
import { brandingFor } from '../../access/firm';
import { addressesOf, adminsOf, customerToMail, sellersOf } from '../../access/sales-contacts';
import type { Context } from '../../platform/context';
import type { Job } from '../../platform/jobs/job';
import { quotes } from '../../schema/quotes';
import { quotePdf } from './document';
import { quoteResource } from './resource';

const pageOf = ({ runtime }: Context, id: string): string => `${runtime.config.publicUrl}/app/quotes/${id}`;

/** To the customer's admins or, until it has any, to its contact, who cannot sign in and so gets no link. */
export const mailQuote: Job = {
  name: 'mail-quote',
  lane: 'mail',
  on: ['quote.sent'],
  async run(context, { id }) {
    const [shown] = await quoteResource.find(context, eq(quotes.id, id));
    if (!shown || ['superseded', 'expired'].includes(String(shown.status))) return;
    const quote = BuyerQuote.parse(shown);
    const customer = await customerToMail(context, quote.customerId);
    if (customer?.vendorId !== quote.sellerId) return;
    const { contactEmail, vendorId } = customer;
    const admins = await addressesOf(context, adminsOf(quote.customerId));
    const recipients = admins.length > 0 ? admins : [contactEmail].filter(Boolean);
    if (recipients.length === 0) return;

    const branding = await brandingFor(context.db, { vendorId });
    const attachments = [await quotePdf(context, id)];
    const paragraphs = [
      `${quote.isDirect ? branding.displayName : quote.seller.name} has sent ${quote.customer.name} a quote for: ${quote.services}.`,
      `The total is ${formatMoney(quote.total, quote.currency)}. The quote is attached, and is valid until ${formatDate(quote.validUntil ?? context.actor.today)}.`,
    ];
    if (admins.length > 0) paragraphs.push('If you are new to the portal, first open the link in your invitation.');
    const action = admins.length > 0 ? { label: 'Accept or decline', url: pageOf(context, id) } : undefined;
    for (const to of recipients) {
      await context.runtime.mailer.send({
        to,
        branding,
        subject: `Quote ${quote.name} for ${quote.customer.name}`,
        paragraphs,
        action,
        attachments,
      });
    }
  },
};

export const mailAnswer: Job = {
  name: 'mail-quote-answer',
  lane: 'mail',
  on: ['quote.accepted', 'quote.declined'],
  async run(context, { id, action }) {
    const [shown] = await quoteResource.find(context, eq(quotes.id, id));
    if (!shown) return;
    const { name, customer, sellerId, isDirect, answeredByName, declineReason } = BuyerQuote.parse(shown);
    if ((await customerToMail(context, customer.id))?.vendorId !== sellerId) return;
    const answer = action === 'quote.accepted' ? 'accepted' : 'declined';
    const mail = {
      branding: await brandingFor(context.db, { vendorId: sellerId }),
      subject: `${customer.name} ${answer} quote ${name}`,
      paragraphs: [`Quote ${name} was ${answer} by ${answeredByName}.`, declineReason].filter(Boolean),
      action: { label: 'Open the quote', url: pageOf(context, id) },
    };
    for (const to of await addressesOf(context, sellersOf({ id: sellerId, isHouse: isDirect }))) {
      await context.runtime.mailer.send({ ...mail, to });
    }
  },
};
