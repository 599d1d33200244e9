import { z } from 'zod';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { SELLERS } from '@contract/roles';
import { ShortText } from '@contract/schemas/common';
import { Acceptance, QuoteChanges, QuoteInput } from '@contract/schemas/quotes';
import { customerScope } from '../../access/companies';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { quotes } from '../../schema/quotes';
import { acceptQuote, changeQuote, createQuote, declineQuote, expireQuotes, sendQuote } from './commands';
import { quoteResource } from './resource';

export { acceptQuote, createQuote, declineQuote, linesOf, markConverted, sendQuote } from './commands';

const { edit, send, accept, decline } = quoteLifecycle.moves;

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
      { summary: 'Send a quote, which freezes it', roles: send.who },
      sendQuote,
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
  ],
  routines: [expireQuotes],
};
export { quoteResource };
