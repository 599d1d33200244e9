import { desc, eq } from 'drizzle-orm';
import { requestCalls } from '@contract/calls/requests';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { requestLifecycle } from '@contract/lifecycles/requests';
import { escapeMarkdown } from '@contract/markdown';
import { listOf } from '@contract/text';
import { requestScope } from '../../access/sales';
import { quoteAnswers, quoteResource } from '../../modules/quotes';
import { lockRequestFor, requestResource } from '../../modules/requests';
import type { Work } from '../../platform/context';
import { conflict } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import { quotes, type QuoteRow } from '../../schema/quotes';
import type { RequestRow } from '../../schema/requests';

function notesFor({ targets, earliestOn, latestOn }: RequestRow): string {
  const listed = targets.split('\n').flatMap((target) => (target.trim() ? `- ${escapeMarkdown(target.trim())}` : []));
  const days = [
    earliestOn && t('from {earliestOn}', { earliestOn: formatDate(earliestOn) }),
    latestOn && t('by {latestOn}', { latestOn: formatDate(latestOn) }),
  ].flatMap((day) => day || []);
  return [
    listed.length > 0 && t('Targets:\n\n{listed}', { listed: listed.join('\n') }),
    days.length > 0 &&
      t('You asked for testing {days}. The dates are confirmed after signing.', { days: listOf(days) }),
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function quoteRequest(work: Work, id: string): Promise<QuoteRow> {
  const { quoteNumber } = await requestScope.lock(work, id);
  const [quoted] = quoteNumber
    ? await work.db.select().from(quotes).where(eq(quotes.number, quoteNumber)).orderBy(desc(quotes.revision))
    : [];
  if (quoted) return quoted;
  const { request } = await lockRequestFor(work, id, 'quote');
  if (!request.sellerId)
    throw conflict(t('A paid round is left for this request. A manager schedules it, or passes it on.'));
  const lines = request.lines.map(({ serviceId, answers }) => ({
    serviceId,
    answers: Object.fromEntries(answers.map(({ questionId, value }) => [questionId, value])),
  }));
  const quote = await quoteAnswers(work, request.customerId, lines, notesFor(request));
  await requestResource.save(work, request, { quoteNumber: quote.number }, 'quoted');
  return quote;
}

export const quoteRequestFlow: Module = {
  routes: [
    recordCommand(
      quoteResource,
      requestCalls['POST /requests/:id/quote'],
      { roles: requestLifecycle.moves.quote.who, subject: requestScope },
      quoteRequest,
    ),
  ],
};
