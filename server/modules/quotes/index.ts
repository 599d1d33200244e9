import { quoteCalls } from '@contract/calls/quotes';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { subscriptionLifecycle } from '@contract/lifecycles/subscriptions';
import { SELLERS } from '@contract/roles';
import { customerScope } from '../../access/companies';
import { quoteScope, subscriptionScope } from '../../access/sales';
import { post, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { quotes } from '../../schema/quotes';
import { acceptQuote, declineQuote, expireQuotes, noteChangeRequest, sendQuote, withdrawQuote } from './commands';
import { duplicateQuote } from './copies';
import { changeQuote, createQuote, deleteDraft } from './drafting';
import { quoteFile } from './files';
import { quoteMails } from './mails';
import { quoteReads } from './reads';
import { quoteChange, quoteRenewal, reviseQuote } from './renewals';
import { quoteResource } from './resource';
import { signingRoutes } from './signing-links';

export {
  acceptQuote,
  declineQuote,
  markConverted,
  sendQuote,
  withdrawChangesToEndedTerms,
  withdrawOffers,
} from './commands';
export { quoteAnswers } from './copies';
export { createQuote, linesOf, priceSale } from './drafting';
export { carryForward, requireNoRenewal } from './renewals';
export type { PlacedLine } from './price-lines';

const { edit, send, accept, askChange, decline, withdraw, revise } = quoteLifecycle.moves;

export { inCustomersWords } from './wording';

export default {
  routes: [
    ...resourceRoutes(quoteResource, { path: 'customers', scope: customerScope, link: quotes.customerId }),
    recordCommand(
      quoteResource,
      quoteCalls['POST /customers/:id/quotes'],
      { roles: SELLERS, subject: customerScope },
      createQuote,
    ),
    recordCommand(quoteResource, quoteCalls['POST /quotes/:id'], { roles: edit.who }, changeQuote),
    recordCommand(quoteResource, quoteCalls['POST /quotes/:id/send'], { roles: send.who }, (work, id, { version }) =>
      sendQuote(work, id, version),
    ),
    post(
      quoteCalls['POST /quotes/:id/accept'],
      { roles: accept.who, openToUnconfirmed: true, subject: quoteScope },
      async ({ context, params, body }) => {
        const quote = await quoteScope.load(context, params.id);
        // A signature always names a file, even if it comes before the mail has made one.
        if (context.actor.accountType === 'customer' && quote.status === 'sent')
          await quoteFile(context, quote, 'offer');
        await context.transact((work) => acceptQuote(work, quote.id, body));
        return { quote: await quoteResource.show(context, quote.id) };
      },
    ),
    recordCommand(
      quoteResource,
      quoteCalls['POST /quotes/:id/changerequest'],
      { roles: askChange.who, openToUnconfirmed: true },
      async (work, id, { text }) => noteChangeRequest(work, await quoteScope.lock(work, id), text),
    ),
    ...signingRoutes,
    recordCommand(
      quoteResource,
      quoteCalls['POST /quotes/:id/decline'],
      {
        roles: decline.who,
        openToUnconfirmed: true,
      },
      (work, id, { reason }) => declineQuote(work, id, reason),
    ),
    recordCommand(quoteResource, quoteCalls['POST /quotes/:id/withdraw'], { roles: withdraw.who }, withdrawQuote),
    recordCommand(quoteResource, quoteCalls['POST /quotes/:id/revise'], { roles: revise.who }, reviseQuote),
    recordCommand(
      quoteResource,
      quoteCalls['POST /quotes/:id/duplicate'],
      {
        roles: SELLERS,
      },
      (work, id, { customerId }) => duplicateQuote(work, id, customerId),
    ),
    recordCommand(
      quoteResource,
      quoteCalls['POST /subscriptions/:id/renew'],
      {
        roles: subscriptionLifecycle.moves.renew.who,
        subject: subscriptionScope,
      },
      quoteRenewal,
    ),
    recordCommand(
      quoteResource,
      quoteCalls['POST /subscriptions/:id/change'],
      {
        roles: subscriptionLifecycle.moves.change.who,
        subject: subscriptionScope,
      },
      quoteChange,
    ),
    removal(quoteCalls['DELETE /quotes/:id'], { roles: SELLERS, subject: quoteScope }, async ({ work, params }) => {
      await deleteDraft(work, params.id);
      return {};
    }),
    ...quoteReads,
  ],
  jobs: quoteMails,
  routines: [expireQuotes],
} satisfies Module;
export { quoteFile, quoteResource };
