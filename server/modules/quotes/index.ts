import { z } from 'zod';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { subscriptionLifecycle } from '@contract/lifecycles/subscriptions';
import { SELLERS } from '@contract/roles';
import { Id, ShortText, Version } from '@contract/schemas/common';
import { Acceptance, ChangeInput, QuoteChanges, QuoteInput } from '@contract/schemas/quotes';
import { customerScope } from '../../access/companies';
import { quoteScope, subscriptionScope } from '../../access/sales';
import { removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { quotes } from '../../schema/quotes';
import { acceptQuote, declineQuote, expireQuotes, sendQuote } from './commands';
import { duplicateQuote, quoteChange, quoteRenewal, reviseQuote } from './copies';
import { changeQuote, createQuote, deleteDraft } from './drafting';
import { mailAnswer, mailQuote } from './mails';
import { quoteReads } from './reads';
import { quoteResource } from './resource';

export { acceptQuote, declineQuote, markConverted, sendQuote, withdrawOffers } from './commands';
export { createQuote, linesOf, priceSale } from './drafting';
export type { PlacedLine } from './price-lines';

const { edit, send, accept, decline, revise } = quoteLifecycle.moves;

export const quotesModule: Module = {
  routes: [
    ...resourceRoutes(quoteResource, { path: 'customers', scope: customerScope, link: quotes.customerId }),
    recordCommand(
      quoteResource,
      '/customers/:id/quotes',
      { summary: 'Draft a quote', roles: SELLERS, subject: customerScope, body: QuoteInput },
      createQuote,
    ),
    recordCommand(
      quoteResource,
      '/quotes/:id',
      { summary: 'Change a draft quote', roles: edit.who, body: QuoteChanges },
      changeQuote,
    ),
    recordCommand(
      quoteResource,
      '/quotes/:id/send',
      { summary: 'Send a quote, which freezes it', roles: send.who, body: z.object({ version: Version }) },
      (work, id, { version }) => sendQuote(work, id, version),
    ),
    recordCommand(
      quoteResource,
      '/quotes/:id/accept',
      { summary: 'Accept a quote', roles: accept.who, openToUnconfirmed: true, body: Acceptance },
      acceptQuote,
    ),
    recordCommand(
      quoteResource,
      '/quotes/:id/decline',
      {
        summary: 'Decline a quote',
        roles: decline.who,
        openToUnconfirmed: true,
        body: z.object({ reason: ShortText.default('') }),
      },
      (work, id, { reason }) => declineQuote(work, id, reason),
    ),
    recordCommand(
      quoteResource,
      '/quotes/:id/revise',
      { summary: 'Supersede a quote, and return the draft of its next revision', roles: revise.who },
      reviseQuote,
    ),
    recordCommand(
      quoteResource,
      '/quotes/:id/duplicate',
      {
        summary: 'Draft a copy of a quote, for the same customer or another',
        roles: SELLERS,
        body: z.object({ customerId: Id.optional() }),
      },
      (work, id, { customerId }) => duplicateQuote(work, id, customerId),
    ),
    recordCommand(
      quoteResource,
      '/subscriptions/:id/renew',
      {
        summary: "Draft a quote for the next term from this term's answers",
        roles: subscriptionLifecycle.moves.renew.who,
        subject: subscriptionScope,
      },
      quoteRenewal,
    ),
    recordCommand(
      quoteResource,
      '/subscriptions/:id/change',
      {
        summary: 'Draft a quote that adds lines to a running subscription',
        roles: subscriptionLifecycle.moves.change.who,
        subject: subscriptionScope,
        body: ChangeInput,
      },
      quoteChange,
    ),
    removal(
      '/quotes/:id',
      { summary: 'Delete a draft', roles: SELLERS, subject: quoteScope, reply: {} },
      async ({ work, params }) => {
        await deleteDraft(work, params.id);
        return {};
      },
    ),
    ...quoteReads,
  ],
  jobs: [mailQuote, mailAnswer],
  routines: [expireQuotes],
};
export { quoteResource };
