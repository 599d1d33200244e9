import { randomInt } from 'node:crypto';
import { eq, lt, sql } from 'drizzle-orm';
import { quoteCalls } from '@contract/calls/quotes';
import { DAY_MS, MINUTE_MS, QUOTE_VALID_DAYS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { BuyerQuote, type Acceptance, type Offer } from '@contract/schemas/quotes';
import { brandingFor } from '../../access/firm';
import { mailTo } from '../../access/languages';
import { quoteScope } from '../../access/sales';
import { customerToMail } from '../../access/sales-contacts';
import { systemActor } from '../../platform/actor';
import { contextFor, type Context, type Work } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { ApiError, conflict, invalid, tooFast } from '../../platform/errors';
import { post, type Route } from '../../platform/http/route';
import { nextState } from '../../platform/moves';
import { recordCommand } from '../../platform/resource/routes';
import { hashToken } from '../../platform/secrets';
import { nameOfQuote, quotes, signingLinks, type QuoteRow } from '../../schema/quotes';
import { acceptQuote, noteChangeRequest, statusOn } from './commands';
import { quoteFile } from './files';
import { sendQuotePdf } from './reads';
import { quoteResource } from './resource';

const CODE_MINUTES = 15;
/** So a link allows 50 guesses at one code in a million. */
const [CODES_PER_LINK, ATTEMPTS_PER_CODE] = [10, 5];
const LINKS_PER_QUOTE = 10;

interface Opened {
  /** The portal's own, since the link's holder is nobody in it. */
  context: Context;
  token: string;
  link: typeof signingLinks.$inferSelect;
  quote: QuoteRow;
}

/** A link works while its quote is open, and for a while after the signing, to fetch the copy. */
async function open({ runtime, actor: { today }, ip, now }: Context, token: string): Promise<Opened> {
  const context = contextFor(runtime, systemActor(today), ip);
  const [found] = await context.db
    .select({ link: signingLinks, quote: quotes })
    .from(signingLinks)
    .innerJoin(quotes, eq(quotes.id, signingLinks.quoteId))
    .where(eq(signingLinks.tokenHash, hashToken(token)));
  if (!found) throw new ApiError(400, 'link-unknown', t('This link is not valid. Check that all of it was copied.'));
  const { quote } = found;
  const status = statusOn(today, quote);
  const isFresh = addMilliseconds(quote.answeredAt ?? now, QUOTE_VALID_DAYS * DAY_MS) > now;
  const stands = status === 'sent' || (['accepted', 'converted'].includes(status) && isFresh);
  if (stands && (await customerToMail(context, quote.customerId))?.vendorId === quote.sellerId)
    return { ...found, context, token };
  const why = status === 'superseded' ? t('This quote has been revised.') : t('This quote is no longer open.');
  throw new ApiError(400, 'link-expired', t('{why} Ask its sender for the present one.', { why }));
}

async function show({ context, link, quote: { id } }: Opened): Promise<{ offer: Offer }> {
  const quote = BuyerQuote.parse(await quoteResource.show(context, id));
  return { offer: { ...quote, customerName: quote.customer.name, email: link.email } };
}

// With the token in it, the stored hash cannot be searched for the code.
const hashCode = ({ token }: Opened, code: string): string => hashToken(`${token}:${code.replace(/\s/g, '')}`);

async function mailCode(opened: Opened): Promise<void> {
  const { context, link, quote } = opened;
  nextState(quoteLifecycle, 'accept', quote.status, context.actor);
  const code = String(randomInt(1_000_000)).padStart(6, '0');
  await context.transact(async (work) => {
    const isThis = eq(signingLinks.id, link.id);
    const { codesSent, codeSentAt } = theRow(await work.db.select().from(signingLinks).where(isThis).for('update'));
    if (codesSent >= CODES_PER_LINK) throw conflict(t('Too many codes were asked for. Ask the sender for a new link.'));
    const wait = codeSentAt ? Date.parse(codeSentAt) + MINUTE_MS - Date.parse(work.now) : 0;
    if (wait > 0)
      throw tooFast(t('A code was mailed less than a minute ago. Look for it, or try again shortly.'), wait);
    const fresh = { codeHash: hashCode(opened, code), codeSentAt: work.now, codesSent: codesSent + 1, attempts: 0 };
    await work.db.update(signingLinks).set(fresh).where(isThis);
    await work.record('signingLink.code-sent', link);
  });
  await mailTo(context, link, async () => ({
    branding: await brandingFor(context.db, { vendorId: quote.sellerId }),
    subject: t('Your code to sign quote {quote}', { quote: nameOfQuote(quote) }),
    paragraphs: [
      code,
      t('It works for {minutes} minutes. Give it to nobody: whoever has it and the link can sign.', {
        minutes: CODE_MINUTES,
      }),
    ],
  }));
}

async function sign(opened: Opened, code: string, acceptance: Acceptance): Promise<void> {
  const { context, link, quote } = opened;
  // A repeat after a lost reply.
  if (quote.signerEmail === link.email) return;
  // The attempt is counted first, so that guesses sent all at once cannot pass the limit.
  const [counted] = await context.db
    .update(signingLinks)
    .set({ attempts: sql`${signingLinks.attempts} + 1` })
    .where(allOf(eq(signingLinks.id, link.id), lt(signingLinks.attempts, ATTEMPTS_PER_CODE)))
    .returning();
  if (!counted?.codeSentAt || addMilliseconds(counted.codeSentAt, CODE_MINUTES * MINUTE_MS) < context.now)
    throw invalid({ code: t('This code no longer works. Ask for a new one.') });
  if (counted.codeHash !== hashCode(opened, code))
    throw invalid({ code: t('This is not the code that was mailed last.') });
  await quoteFile(context, quote, 'offer');
  await context.transact((work) => acceptQuote(work, quote.id, acceptance, link.email));
}

async function addLink(work: Work, id: string, { email }: { email: string }): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  nextState(quoteLifecycle, 'mailLink', statusOn(work.actor.today, quote), work.actor);
  if ((await work.db.$count(signingLinks, eq(signingLinks.quoteId, id))) >= LINKS_PER_QUOTE)
    throw conflict(t('A quote can have {quote} signing links. Revise it to start afresh.', { quote: LINKS_PER_QUOTE }));
  const link = { createdAt: work.now, quoteId: id, customerId: quote.customerId, email };
  await work.record('signingLink.created', theRow(await work.db.insert(signingLinks).values(link).returning()));
  return quote;
}

const anyone = { roles: 'anyone' } as const;

export const signingRoutes: Route[] = [
  recordCommand(
    quoteResource,
    quoteCalls['POST /quotes/:id/link'],
    { roles: quoteLifecycle.moves.mailLink.who },
    addLink,
  ),
  post(quoteCalls['POST /offer/open'], anyone, async ({ context, body }) => show(await open(context, body.token))),
  post(quoteCalls['POST /offer/pdf'], anyone, async ({ context, body, response }) => {
    const opened = await open(context, body.token);
    await sendQuotePdf(opened.context, response, opened.quote);
  }),
  post(quoteCalls['POST /offer/code'], anyone, async ({ context, body }) => {
    await mailCode(await open(context, body.token));
    return {};
  }),
  post(quoteCalls['POST /offer/accept'], anyone, async ({ context, body: { token, code, ...acceptance } }) => {
    const opened = await open(context, token);
    await sign(opened, code, acceptance);
    return show(opened);
  }),
  post(quoteCalls['POST /offer/changerequest'], anyone, async ({ context, body: { token, text } }) => {
    const opened = await open(context, token);
    await opened.context.transact(async (work) =>
      noteChangeRequest(work, await quoteScope.lock(work, opened.quote.id), text),
    );
    return show(opened);
  }),
];
