import { eq, type SQL } from 'drizzle-orm';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import { BuyerQuote } from '@contract/schemas/quotes';
import { signersOf } from '../../access/contacts';
import { brandingFor } from '../../access/firm';
import { mailTo } from '../../access/languages';
import { addressesOf, adminsOf, customerToMail, sellersOf } from '../../access/sales-contacts';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import type { Mail } from '../../platform/mail/template';
import { hashToken, randomToken } from '../../platform/secrets';
import { contacts } from '../../schema/contacts';
import { quotes, signingLinks, type QuoteRow } from '../../schema/quotes';
import { quotePdf } from './files';
import { quoteResource } from './resource';

interface Mailing {
  row: QuoteRow;
  /** The customer's view, whoever is mailed. */
  quote: ReturnType<typeof BuyerQuote.parse>;
  branding: Mail['branding'];
  /** Its signers or, without one, its own contact. */
  contacts: string[];
  admins: string[];
  sellers: SQL;
  page: string;
  send(to: string[], write: () => Omit<Mail, 'to' | 'branding'>): Promise<void>;
}

/** None if the customer has gone, or has moved to another seller, while the mail waited. */
async function mailingFor(context: Context, id: string): Promise<Mailing | undefined> {
  const [row] = await context.db.select().from(quotes).where(eq(quotes.id, id));
  const customer = row && (await customerToMail(context, row.customerId));
  if (!row || customer?.vendorId !== row.sellerId) return undefined;
  const quote = BuyerQuote.parse(await quoteResource.show(context, id));
  const branding = await brandingFor(context.db, { vendorId: row.sellerId });
  const signers = await context.db.select().from(contacts).where(signersOf(row.customerId));
  const addresses = signers.length > 0 ? signers.map(({ email }) => email) : [customer.contactEmail];
  const sellers = sellersOf({ id: row.sellerId, isHouse: quote.isDirect });
  return {
    ...{ row, quote, branding, contacts: [...new Set(addresses)].filter(Boolean) },
    admins: await addressesOf(context, adminsOf(row.customerId)),
    sellers,
    page: `${context.runtime.config.publicUrl}/app/quotes/${id}`,
    async send(recipients, write) {
      const own = await addressesOf(context, sellers);
      for (const email of new Set(recipients.filter(Boolean))) {
        const customerId = own.includes(email) ? null : row.customerId;
        await mailTo(context, { email, customerId }, () => ({ ...write(), branding }));
      }
    },
  };
}

function onQuote(name: string, on: string[], run: (context: Context, mailing: Mailing) => Promise<void>): Job {
  return {
    ...{ name, on, lane: 'mail' },
    async run(context, { id }) {
      const mailing = await mailingFor(context, id);
      if (mailing) await run(context, mailing);
    },
  };
}

async function sendOffer(context: Context, mailing: Mailing, to: string[], url: string): Promise<void> {
  const { row, quote, branding } = mailing;
  const isInPortal = url === mailing.page;
  const attachments = [await quotePdf(context, row)];
  await mailing.send(to, () => ({
    subject: t('Quote {quote} for {customer}', { quote: quote.name, customer: quote.customer.name }),
    paragraphs: [
      t('{branding} has sent {customer} a quote for: {services}.', {
        branding: quote.isDirect ? branding.displayName : quote.seller.name,
        customer: quote.customer.name,
        services: quote.services,
      }),
      t('The total is {total}. The statement of work is attached, and is valid until {validUntil}.', {
        total: formatMoney(quote.total, quote.currency),
        validUntil: formatDate(quote.validUntil ?? context.actor.today),
      }),
      isInPortal
        ? t('If you are new to the portal, first open the link in your invitation.')
        : t('You need no account to sign it.'),
    ],
    action: { label: isInPortal ? t('Accept or decline') : t('Read and sign'), url },
    attachments,
  }));
}

/** The token is made here, since only its hash is stored. */
async function sendLink(
  context: Context,
  mailing: Mailing,
  { id, email }: { id: string; email: string },
): Promise<void> {
  const token = randomToken();
  await context.db
    .update(signingLinks)
    .set({ tokenHash: hashToken(token) })
    .where(eq(signingLinks.id, id));
  const url = `${context.runtime.config.publicUrl}/sign#token=${token}`;
  await sendOffer(context, mailing, [email], url);
}

/** To the customer's admins or, until it has any, to its contacts with a signing link. */
const mailQuote = onQuote('mail-quote', ['quote.sent'], async (context, mailing) => {
  const { row, admins, page } = mailing;
  if (row.status !== 'sent') return;
  if (admins.length > 0) return sendOffer(context, mailing, admins, page);
  for (const email of mailing.contacts) {
    const link = { createdAt: context.now, quoteId: row.id, customerId: row.customerId, email };
    await sendLink(context, mailing, theRow(await context.db.insert(signingLinks).values(link).returning()));
  }
});

const mailLink: Job = {
  name: 'mail-signing-link',
  lane: 'mail',
  on: ['signingLink.created'],
  async run(context, { id }) {
    const [link] = await context.db.select().from(signingLinks).where(eq(signingLinks.id, id));
    const mailing = link && (await mailingFor(context, link.quoteId));
    if (link && mailing?.row.status === 'sent') await sendLink(context, mailing, link);
  },
};

async function buyersOf({ db }: Context, { row, admins, contacts: others }: Mailing): Promise<string[]> {
  const linked = await db.select().from(signingLinks).where(eq(signingLinks.quoteId, row.id));
  return [...(admins.length > 0 ? admins : others), ...linked.map(({ email }) => email)];
}

/** Both sides get the countersigned copy. */
const mailAnswer = onQuote('mail-quote-answer', ['quote.accepted', 'quote.declined'], async (context, mailing) => {
  const { row, quote, sellers, page } = mailing;
  const answer = ['accepted', 'converted', 'withdrawn'].includes(row.status) ? 'accepted' : 'declined';
  const attachments = row.signedSha256 ? [await quotePdf(context, row, 'signed')] : [];
  const news = (): string =>
    t('Quote {quote} was {answer, select, accepted {accepted} other {declined}} by {answeredByName}.', {
      quote: quote.name,
      answer,
      answeredByName: quote.answeredByName,
    });
  await mailing.send(await addressesOf(context, sellers), () => ({
    subject: t('{customer} {answer, select, accepted {accepted} other {declined}} quote {quote}', {
      customer: quote.customer.name,
      answer,
      quote: quote.name,
    }),
    paragraphs: [news(), quote.declineReason].filter(Boolean),
    action: { label: t('Open the quote'), url: page },
    attachments,
  }));
  if (attachments.length === 0) return;
  await mailing.send(await buyersOf(context, mailing), () => ({
    subject: t('Signed statement of work {quote}', { quote: quote.name }),
    paragraphs: [news(), t('The countersigned copy is attached, for your records.')],
    attachments,
  }));
});

const mailChangeRequest = onQuote('mail-quote-change-request', ['quote.change-requested'], async (context, mailing) => {
  const { quote, sellers, page } = mailing;
  await mailing.send(await addressesOf(context, sellers), () => ({
    subject: t('{customer} asks for a change to quote {quote}', { customer: quote.customer.name, quote: quote.name }),
    paragraphs: [quote.changeRequest, t('The quote stays open until you revise it.')],
    action: { label: t('Open the quote'), url: page },
  }));
});

const mailWithdrawal = onQuote('mail-quote-withdrawal', ['quote.withdrawn'], async (context, mailing) => {
  const { name, services, withdrawReason } = mailing.quote;
  await mailing.send(await buyersOf(context, mailing), () => ({
    subject: t('Quote {name} was withdrawn', { name }),
    paragraphs: [t('Quote {name}, for {services}, no longer stands.', { name, services }), withdrawReason],
  }));
});

export const quoteMails = [mailQuote, mailLink, mailAnswer, mailChangeRequest, mailWithdrawal];
