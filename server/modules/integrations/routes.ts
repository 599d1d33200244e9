import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { INTEGRATORS } from '@contract/integrations';
import { Id } from '@contract/schemas/common';
import { Delivery, Integration, IntegrationChanges } from '@contract/schemas/integrations';
import { deliveryScope, integrationScope } from '../../access/integrations';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { ApiError, conflict, invalid } from '../../platform/errors';
import { command, post, read, removal, type Route } from '../../platform/http/route';
import { defineResource } from '../../platform/resource/resource';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { deliveries, integrations, tickets, type DeliveryRow, type IntegrationRow } from '../../schema/integrations';
import { CatalogQuery, listIntegrations, showIntegration } from './catalog';
import { connect, onceClaimed } from './connection';
import { poll } from './courier';
import { asProblem, hurry, noteProblem, noteSuccess, setState } from './health';
import type { Message, Tracker } from './kind';
import { kindOf, KINDS } from './kinds';
import { queueOpenFindings } from './queue';
import { changeIntegration, createIntegration, rotateSigningSecret } from './settings';

export const deliveryResource = defineResource({
  name: 'delivery',
  plural: 'deliveries',
  scope: deliveryScope,
  readers: INTEGRATORS,
  views: [Delivery],
  search: ['subject', 'problem'],
  filters: ['status', 'event', 'findingId'],
  sort: ['-createdAt', 'status', 'subject'],
  can: ({ status, ticketId }) => (status !== 'delivered' ? ['retry', 'discard'] : ticketId ? [] : ['replay']),
});

const serviceRefused = ({ message }: Error): ApiError => new ApiError(409, 'service-refused', message);

async function loadComplete(context: Context, id: string): Promise<IntegrationRow> {
  const row = await integrationScope.load(context, id);
  if (!row.isComplete) throw conflict('Finish this integration’s settings first.');
  return row;
}

function trackerOf(row: IntegrationRow): Tracker {
  const { tracker } = kindOf(row);
  if (!tracker) throw conflict('This integration makes no tickets.');
  return tracker;
}

async function test(context: Context, row: IntegrationRow): Promise<string> {
  const message: Message = {
    id: randomUUID(),
    event: 'test',
    happenedAt: context.now,
    headline: 'Test message',
    subject: 'The portal can reach this channel.',
    details: `Sent by ${context.actor.name}`,
    url: `${context.runtime.config.publicUrl}/app/integrations/${row.id}`,
  };
  try {
    const result = await kindOf(row).test(await connect(context, row), message);
    await context.transact((work) => noteSuccess(work, row));
    return result;
  } catch (error) {
    const problem = asProblem(context, error);
    await context.transact((work) => noteProblem(work, row, problem, 0));
    throw serviceRefused(problem);
  }
}

async function retry(work: Work, id: string): Promise<DeliveryRow> {
  const row = await deliveryScope.lock(work, id);
  if (row.status === 'delivered' && row.ticketId)
    throw conflict('This is in the state “delivered”, so its ticket has it already.');
  await setState(work, row.integrationId, { restsUntil: null });
  return deliveryResource.save(work, row, { status: 'waiting', dueAt: work.now, deliveredAt: null }, 'retried');
}

const onOne = { roles: INTEGRATORS, subject: integrationScope };
const reply = { integration: Integration };

export const integrationRoutes: Route[] = [
  read(
    '/integrations',
    {
      summary: 'The company’s integrations, and the kinds on offer',
      roles: INTEGRATORS,
      query: CatalogQuery,
      reply: { count: z.int(), integrations: z.array(Integration) },
    },
    ({ context, query }) => listIntegrations(context, query),
  ),
  read(
    '/integrations/:id',
    { ...onOne, summary: 'Get one integration, or one kind', reply },
    async ({ context, params }) => ({
      integration: await showIntegration(context, params.id),
    }),
  ),
  command(
    '/integrations',
    {
      summary: 'Connect an integration. A webhook’s signing secret is in this reply only.',
      roles: INTEGRATORS,
      body: IntegrationChanges.extend({ kind: z.union([z.enum(KINDS.map(({ key }) => key)), Id]) }),
      reply: { ...reply, signingSecret: z.string().optional() },
    },
    async ({ work, body: { kind: wanted, ...changes } }) => {
      const kind = KINDS.find(({ id, key }) => wanted === id || wanted === key);
      if (!kind) throw invalid({ kind: 'Choose one of the kinds on offer.' });
      const { id, signingSecret } = await createIntegration(work, kind, changes);
      return { integration: await showIntegration(work, id), signingSecret };
    },
  ),
  command(
    '/integrations/:id',
    { ...onOne, summary: 'Change one integration', body: IntegrationChanges, reply },
    async ({ work, params, body }) => {
      const row = await integrationScope.lock(work, params.id);
      if ((body.version ?? row.version) !== row.version) {
        const current = { integration: await showIntegration(work, row.id) };
        throw new ApiError(409, 'stale-version', 'Someone changed this integration while you had it open.', current);
      }
      await changeIntegration(work, row, body);
      return { integration: await showIntegration(work, row.id) };
    },
  ),
  removal(
    '/integrations/:id',
    { ...onOne, summary: 'Remove an integration, with its log. Its tickets stay where they are.', reply: {} },
    async ({ work, params }) => {
      const row = await integrationScope.lock(work, params.id);
      await work.db.delete(integrations).where(eq(integrations.id, row.id));
      await work.record('integration.deleted', row);
      return {};
    },
  ),
  post(
    '/integrations/:id/test',
    { ...onOne, summary: 'Try the connection', reply: { result: z.string() } },
    async ({ context, params }) => ({
      result: await onceClaimed(context, (await loadComplete(context, params.id)).id, (row) => test(context, row)),
    }),
  ),
  post(
    '/integrations/:id/poll',
    { ...onOne, summary: 'Look now for tickets that were closed', reply },
    async ({ context, params }) => {
      const tracker = trackerOf(await loadComplete(context, params.id));
      const problem = await onceClaimed(context, params.id, (row) => poll(context, row, tracker));
      if (problem) throw serviceRefused(problem);
      return { integration: await showIntegration(context, params.id) };
    },
  ),
  post(
    '/integrations/:id/backfill',
    {
      ...onOne,
      summary: 'Make tickets for the open findings that it covers and that have none',
      reply: { queued: z.int() },
    },
    async ({ context, params }) => {
      const row = await loadComplete(context, params.id);
      trackerOf(row);
      return { queued: await queueOpenFindings(context, row) };
    },
  ),
  command(
    '/integrations/:id/retry',
    { ...onOne, summary: 'Try now all that waits or has failed', reply },
    async ({ work, params }) => {
      const row = await integrationScope.lock(work, params.id);
      const failed = allOf(eq(deliveries.integrationId, row.id), eq(deliveries.status, 'failed'));
      await work.db.update(deliveries).set({ status: 'waiting' }).where(failed);
      await hurry(work, row.id);
      await setState(work, row.id, { restsUntil: null });
      await work.record('integration.retried', row);
      return { integration: await showIntegration(work, row.id) };
    },
  ),
  command(
    '/integrations/:id/rotate',
    { ...onOne, summary: 'Replace a webhook’s signing secret', reply: { signingSecret: z.string() } },
    async ({ work, params }) => ({
      signingSecret: await rotateSigningSecret(work, await integrationScope.lock(work, params.id)),
    }),
  ),

  listRoute(deliveryResource, { path: 'integrations', scope: integrationScope, link: deliveries.integrationId }),
  recordCommand(
    deliveryResource,
    '/deliveries/:id/retry',
    { summary: 'Try a delivery now, or replay one', roles: INTEGRATORS },
    retry,
  ),
  removal(
    '/deliveries/:id',
    { summary: 'Give up a delivery', roles: INTEGRATORS, subject: deliveryScope, reply: {} },
    async ({ work, params }) => {
      const row = await deliveryScope.lock(work, params.id);
      if (row.status === 'delivered') throw conflict('This is in the state “delivered”, so it cannot be discarded.');
      await work.db.delete(deliveries).where(eq(deliveries.id, row.id));
      // A ticket that nothing will make is free to be asked for again.
      if (row.ticketId && row.event === 'finding.published')
        await work.db.delete(tickets).where(allOf(eq(tickets.id, row.ticketId), eq(tickets.state, 'pending')));
      await work.record('delivery.discarded', row);
      return {};
    },
  ),
];
