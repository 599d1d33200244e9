import { z } from 'zod';
import { defineCalls } from '../call';
import { t } from '../i18n';
import { quoteRecords } from '../records/quotes';
import { Email, Id, Name, Reference, ShortText, Version } from '../schemas/common';
import {
  Acceptance,
  ChangeInput,
  ChangeRequest,
  Offer,
  PipelineStage,
  QuoteChanges,
  QuoteInput,
} from '../schemas/quotes';
import { AskedQuestion } from '../schemas/requests';

const Linked = z.object({ token: z.string().max(200) });

export const quoteCalls = defineCalls({
  'POST /customers/:id/quotes': { summary: 'Draft a quote', body: QuoteInput, reply: quoteRecords.reply },
  'POST /quotes/:id': { summary: 'Change a draft quote', body: QuoteChanges, reply: quoteRecords.reply },
  'POST /quotes/:id/send': {
    summary: 'Send a quote, which freezes it',
    body: z.object({ version: Version }),
    reply: quoteRecords.reply,
  },
  'POST /quotes/:id/accept': { summary: 'Accept a quote', body: Acceptance, reply: quoteRecords.reply },
  'POST /quotes/:id/decline': {
    summary: 'Decline a quote',
    body: z.object({ reason: ShortText.default('') }),
    reply: quoteRecords.reply,
  },
  'POST /quotes/:id/withdraw': {
    summary: 'Take back a quote that was sent or accepted',
    body: z.object({ reason: ShortText.min(1, { error: () => t('Give a reason.') }) }),
    reply: quoteRecords.reply,
  },
  'POST /quotes/:id/revise': {
    summary: 'Supersede a quote, and return the draft of its next revision',
    reply: quoteRecords.reply,
  },
  'POST /quotes/:id/duplicate': {
    summary: 'Draft a copy of a quote, for the same customer or another',
    body: z.object({ customerId: Id.optional() }),
    reply: quoteRecords.reply,
  },
  'POST /subscriptions/:id/renew': {
    summary: "Draft a quote for the next term from this term's answers",
    reply: quoteRecords.reply,
  },
  'POST /subscriptions/:id/change': {
    summary: 'Draft a quote that adds lines to a running subscription',
    body: ChangeInput,
    reply: quoteRecords.reply,
  },
  'DELETE /quotes/:id': { summary: 'Delete a draft', reply: {} },
  'GET /quotes/:id/services/:serviceId': {
    summary: "One service of a quote, with its questions and the quote's lines for it",
    reply: {
      service: Reference.extend({
        questions: z.array(AskedQuestion),
        lines: z.array(z.looseObject({})),
      }),
    },
  },
  'GET /quotes/:id/pdf': {
    summary: 'A quote as the customer gets it: once it is accepted, the countersigned copy',
    query: z.object({
      copy: z.enum(['offer', 'signed']).optional().describe('A stored file, whatever the state is now'),
    }),
    reply: 'raw',
  },
  'POST /quotes/:id/changerequest': {
    summary: 'Ask the seller for a change. The quote stays open',
    body: ChangeRequest,
    reply: quoteRecords.reply,
  },
  'POST /quotes/:id/link': {
    summary: 'Mail a link with which someone without an account can sign',
    body: z.object({ email: Email }),
    reply: quoteRecords.reply,
  },
  'POST /offer/open': { summary: 'The quote that a signing link is for', body: Linked, reply: { offer: Offer } },
  'POST /offer/pdf': { summary: 'The PDF that a signing link is for', body: Linked, reply: 'raw' },
  'POST /offer/code': { summary: 'Mail the code that signing by link needs', body: Linked, reply: {} },
  'POST /offer/accept': {
    summary: 'Sign a quote by link and code',
    body: Linked.extend({ code: z.string().max(20), name: Name, purchaseOrder: ShortText.optional() }),
    reply: { offer: Offer },
  },
  'POST /offer/changerequest': {
    summary: 'Ask for a change by a signing link',
    body: Linked.extend(ChangeRequest.shape),
    reply: { offer: Offer },
  },
  'GET /vendors/:id/pipeline': {
    summary: "A partner's quotes, summed by status and currency",
    reply: { pipeline: z.array(PipelineStage) },
  },
});

declare module '../api' {
  interface Declared {
    quoteCalls: typeof quoteCalls;
  }
}
