import { countDistinct, eq, sum } from 'drizzle-orm';
import { z } from 'zod';
import { SELLERS } from '@contract/roles';
import { Question } from '@contract/schemas/catalogue';
import { Reference } from '@contract/schemas/common';
import { PipelineStage, type QuoteLine } from '@contract/schemas/quotes';
import { vendorScope } from '../../access/companies';
import { quoteScope, SALES_READERS } from '../../access/sales';
import { allOf } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { read, type Route } from '../../platform/http/route';
import { questions } from '../../schema/catalogue';
import { quoteLines, quotes } from '../../schema/quotes';
import { quotePdf } from './document';
import { quoteResource } from './resource';

const AskedQuestion = Question.pick({
  id: true,
  text: true,
  help: true,
  type: true,
  required: true,
  order: true,
}).extend({
  choices: z.array(z.object({ value: z.string(), label: z.string() })),
});

export const quoteReads: Route[] = [
  read(
    '/quotes/:id/services/:serviceId',
    {
      summary: "One service of a quote, with its questions and the quote's lines for it",
      roles: SALES_READERS,
      subject: quoteScope,
      reply: {
        service: Reference.extend({
          questions: z.array(AskedQuestion),
          lines: quoteResource.schema.shape.lines as z.ZodType,
        }),
      },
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
    '/quotes/:id/pdf',
    {
      summary: 'A quote as the customer gets it',
      roles: [...SELLERS, 'customer-admin'],
      subject: quoteScope,
      reply: 'raw',
    },
    async ({ context, params, response }) => {
      const quote = await quoteScope.load(context, params.id);
      const { filename, content } = await quotePdf(context, quote.id);
      await context.transact((work) => work.record('quote.downloaded', quote));
      await response
        .type('application/pdf')
        .header('content-disposition', `attachment; filename="${filename}"`)
        .send(content);
    },
  ),
  read(
    '/vendors/:id/pipeline',
    {
      summary: "A partner's quotes, summed by status and currency",
      roles: SELLERS,
      subject: vendorScope,
      reply: { pipeline: z.array(PipelineStage) },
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
