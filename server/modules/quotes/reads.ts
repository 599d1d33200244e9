import { countDistinct, eq, sum } from 'drizzle-orm';
import { quoteCalls } from '@contract/calls/quotes';
import { SALES_READERS } from '@contract/records/quotes';
import { SELLERS } from '@contract/roles';
import type { QuoteLine } from '@contract/schemas/quotes';
import type { FastifyReply } from 'fastify';
import { vendorScope } from '../../access/companies';
import { quoteScope } from '../../access/sales';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { read, type Route } from '../../platform/http/route';
import { questions } from '../../schema/catalog';
import { quoteLines, quotes, type QuoteRow } from '../../schema/quotes';
import { quotePdf } from './files';
import { quoteResource } from './resource';

export async function sendQuotePdf(
  context: Context,
  response: FastifyReply,
  quote: QuoteRow,
  copy?: 'offer' | 'signed',
): Promise<void> {
  const { filename, content } = await quotePdf(context, quote, copy);
  await context.transact((work) => work.record('quote.downloaded', quote));
  await response
    .type('application/pdf')
    .header('content-disposition', `attachment; filename="${filename}"`)
    .send(content);
}

export const quoteReads: Route[] = [
  read(
    quoteCalls['GET /quotes/:id/services/:serviceId'],
    {
      roles: SALES_READERS,
      subject: quoteScope,
    },
    async ({ context, params }) => {
      const id = params.serviceId.toLowerCase();
      const lines = ((await quoteResource.show(context, params.id)).lines as QuoteLine[]).filter(
        ({ serviceId }) => serviceId === id,
      );
      if (!lines[0]) throw notFound('service');
      const asked = await context.db
        .select()
        .from(questions)
        .where(eq(questions.serviceId, id))
        .orderBy(questions.order);
      return { service: { id, name: lines[0].name, questions: asked, lines } };
    },
  ),
  read(
    quoteCalls['GET /quotes/:id/pdf'],
    {
      roles: [...SELLERS, 'customer-admin'],
      subject: quoteScope,
    },
    async ({ context, params, query, response }) => {
      await sendQuotePdf(context, response, await quoteScope.load(context, params.id), query.copy);
    },
  ),
  read(
    quoteCalls['GET /vendors/:id/pipeline'],
    {
      roles: SELLERS,
      subject: vendorScope,
    },
    async ({ context, params }) => {
      const { id } = await vendorScope.load(context, params.id);
      const { status, currency } = quotes;
      const sums = {
        wholesale: sum(quoteLines.wholesalePrice).mapWith(Number),
        resale: sum(quoteLines.resalePrice).mapWith(Number),
      };
      const pipeline = await context.db
        .select({ status, currency, count: countDistinct(quotes.id), ...sums })
        .from(quotes)
        .innerJoin(quoteLines, eq(quoteLines.quoteId, quotes.id))
        .where(allOf(eq(quotes.sellerId, id), quoteScope.where(context.actor)))
        .groupBy(status, currency)
        .orderBy(currency);
      return { pipeline };
    },
  ),
];
