import { z } from 'zod';
import { defineCalls } from '../call';
import { t } from '../i18n';
import { quoteRecords } from '../records/quotes';
import { requestRecords } from '../records/requests';
import { Id, Name, ShortText } from '../schemas/common';
import { AskableService, RequestInput, RequestInvitation } from '../schemas/requests';

const { reply } = requestRecords;
const token = z.string().max(200);

export const requestCalls = defineCalls({
  'GET /requests/services': {
    summary: 'The services that can be asked for, with their questions and no prices',
    reply: { services: z.array(AskableService) },
  },
  'POST /customers/:id/requests': { summary: 'Ask for a test', body: RequestInput, reply },
  'POST /customers/:id/requests/invite': {
    summary: 'Mail the scoping questions to someone without an account',
    body: RequestInvitation,
    reply,
  },
  'POST /requests/:id/quote': {
    summary: 'Draft a quote from a request. A repeat returns the same one',
    reply: quoteRecords.reply,
  },
  'POST /requests/:id/pass': { summary: 'Pass a request that no paid round covers to the seller', reply },
  'POST /requests/:id/decline': {
    summary: 'Decline a request',
    body: z.object({ reason: ShortText.min(1, { error: () => t('Give a reason.') }) }),
    reply,
  },
  'POST /requests/:id/withdraw': { summary: 'Take back a request, or the link that was mailed for one', reply },
  'POST /questionnaire/open': {
    summary: 'The questions that a mailed link is for',
    body: z.object({ token }),
    reply: { customerName: z.string(), serviceIds: z.array(Id), services: z.array(AskableService) },
  },
  'POST /questionnaire': {
    summary: 'Answer the questions of a mailed link, once',
    body: RequestInput.extend({ token, name: Name }),
    reply: {},
  },
});

declare module '../api' {
  interface Declared {
    requestCalls: typeof requestCalls;
  }
}
