import { eq, isNull } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { findingScope } from '../../access/findings';
import { requestRetest } from '../../modules/findings';
import type { Job } from '../../platform/jobs/job';
import type { Module } from '../../platform/module';
import { integrations, tickets } from '../../schema/integrations';

const retestClosedTicket: Job = {
  name: 'retest-closed-ticket',
  lane: 'general',
  on: ['ticket.closed'],
  run: (context, { id }) =>
    context.transact(async (work) => {
      const [found] = await work.db
        .select({ ticket: tickets, tracker: integrations.name, isFirms: isNull(integrations.customerId) })
        .from(tickets)
        .innerJoin(integrations, eq(integrations.id, tickets.integrationId))
        .where(eq(tickets.id, id));
      if (found?.ticket.state !== 'closed') return;
      const finding = await findingScope.lock(work, found.ticket.findingId);
      // Closing the ticket of an accepted risk is tidying up, and must not end the acceptance.
      if (finding.status !== 'open') return;
      // The customer reads this note, and sees nothing of the firm's own trackers.
      const note = found.isFirms
        ? t('Its ticket was closed.')
        : t('{key} was closed in {tracker}.', { key: found.ticket.key, tracker: found.tracker });
      await requestRetest(work, finding.id, { note, credentials: '' });
    }),
};

export const retestClosedTicketFlow: Module = { jobs: [retestClosedTicket] };
