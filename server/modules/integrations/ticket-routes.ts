import { eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import { integrationCalls } from '@contract/calls/integrations';
import { t } from '@contract/i18n';
import { FIXERS } from '@contract/lifecycles/findings';
import { Ticket } from '@contract/schemas/integrations';
import { findingScope, loadFindingAsInsider } from '../../access/findings';
import { coversProject, ofOwnCompany } from '../../access/integrations';
import type { Context } from '../../platform/context';
import { allOf, anyOf, selectable, someRow } from '../../platform/database/sql';
import { conflict, notFound } from '../../platform/errors';
import { command, read, type Route } from '../../platform/http/route';
import type { FindingRow } from '../../schema/findings';
import { deliveries, integrations, tickets } from '../../schema/integrations';
import { TRACKER_KEYS } from './kinds';
import { queueTicketAgain } from './queue';

const trackersFor = ({ actor }: Context, finding: FindingRow): SQL =>
  allOf(ofOwnCompany(actor), inArray(integrations.kind, TRACKER_KEYS), coversProject(finding));

async function ticketsOf(context: Context, finding: FindingRow): Promise<Ticket[]> {
  if (!finding.publishedAt) return [];
  const isStuck = someRow(deliveries, allOf(eq(deliveries.ticketId, tickets.id), ne(deliveries.problem, '')));
  const isHeld = allOf(
    eq(tickets.state, 'pending'),
    anyOf(eq(integrations.enabled, false), ne(integrations.problem, '')),
  );
  return context.db
    .select({
      integration: { id: integrations.id, name: integrations.name },
      ...{ state: tickets.state, key: tickets.key, link: tickets.link },
      isDelayed: selectable<boolean>(sql`coalesce(${anyOf(isStuck, isHeld)}, false)`),
    })
    .from(integrations)
    .leftJoin(tickets, allOf(eq(tickets.integrationId, integrations.id), eq(tickets.findingId, finding.id)))
    .where(trackersFor(context, finding))
    .orderBy(integrations.createdAt, integrations.id);
}

const onFinding = { roles: FIXERS, subject: findingScope };

export const ticketRoutes: Route[] = [
  read(integrationCalls['GET /findings/:id/tickets'], { ...onFinding }, async ({ context, params }) => ({
    tickets: await ticketsOf(context, await loadFindingAsInsider(context, params.id)),
  })),
  command(
    integrationCalls['POST /findings/:id/tickets'],
    {
      ...onFinding,
    },
    async ({ work, params, body: { integrationId } }) => {
      const finding = await loadFindingAsInsider(work, params.id);
      if (!(await work.db.$count(integrations, allOf(eq(integrations.id, integrationId), trackersFor(work, finding)))))
        throw notFound('integration');
      if (!finding.publishedAt) throw conflict(t('This finding has not been published, so it cannot become a ticket.'));
      await queueTicketAgain(work, integrationId, finding.id);
      return { tickets: await ticketsOf(work, finding) };
    },
  ),
];
