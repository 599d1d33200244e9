import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { integrationCalls } from '@contract/calls/integrations';
import { t } from '@contract/i18n';
import { INTEGRATORS } from '@contract/integrations';
import { siteFor } from '../../access/firm';
import { deliveryScope, integrationScope } from '../../access/integrations';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { ApiError, conflict, invalid } from '../../platform/errors';
import { command, post, read, removal, type Route } from '../../platform/http/route';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { deliveries, integrations, tickets, type DeliveryRow, type IntegrationRow } from '../../schema/integrations';
import { listIntegrations, showIntegration } from './catalog';
import { connect, onceClaimed } from './connection';
import { poll } from './courier';
import { asProblem, hurry, noteProblem, noteSuccess, setState } from './health';
import type { Message, Tracker } from './kind';
import { kindOf, KINDS } from './kinds';
import { queueOpenFindings } from './queue';
import { deliveryResource } from './resource';
import { changeIntegration, createIntegration, rotateSigningSecret } from './settings';

const serviceRefused = ({ message }: Error): ApiError => new ApiError(409, 'service-refused', message);

async function loadComplete(context: Context, id: string): Promise<IntegrationRow> {
  const row = await integrationScope.load(context, id);
  if (!row.isComplete) throw conflict(t('Finish this integration’s settings first.'));
  return row;
}

function trackerOf(row: IntegrationRow): Tracker {
  const { tracker } = kindOf(row);
  if (!tracker) throw conflict(t('This integration makes no tickets.'));
  return tracker;
}

async function test(context: Context, row: IntegrationRow): Promise<string> {
  const message: Message = {
    id: randomUUID(),
    event: 'test',
    happenedAt: context.now,
    headline: t('Test message'),
    subject: t('The portal can reach this channel.'),
    details: t('Sent by {actor}', { actor: context.actor.name }),
    url: `${await siteFor(context, row)}/app/integrations/${row.id}`,
  };
  try {
    const result = await kindOf(row).test(await connect(context, row), message);
    await context.transact((work) => noteSuccess(work, row));
    return result;
  } catch (error) {
    const problem = asProblem(context, error);
    await context.transact((work) => noteProblem(work, row, problem, 0, { isWatched: true }));
    throw serviceRefused(problem);
  }
}

async function retry(work: Work, id: string): Promise<DeliveryRow> {
  const row = await deliveryScope.lock(work, id);
  if (row.status === 'delivered' && row.ticketId)
    throw conflict(t('This is in the state “delivered”, so its ticket has it already.'));
  await setState(work, row.integrationId, { restsUntil: null });
  return deliveryResource.save(work, row, { status: 'waiting', dueAt: work.now, deliveredAt: null }, 'retried');
}

const onOne = { roles: INTEGRATORS, subject: integrationScope };

export const integrationRoutes: Route[] = [
  read(
    integrationCalls['GET /integrations'],
    {
      roles: INTEGRATORS,
    },
    ({ context, query }) => listIntegrations(context, query),
  ),
  read(integrationCalls['GET /integrations/:id'], { ...onOne }, async ({ context, params }) => ({
    integration: await showIntegration(context, params.id),
  })),
  command(
    integrationCalls['POST /integrations'],
    {
      roles: INTEGRATORS,
    },
    async ({ work, body: { kind: wanted, ...changes } }) => {
      const kind = KINDS.find(({ id, key }) => wanted === id || wanted === key);
      if (!kind) throw invalid({ kind: t('Choose one of the kinds on offer.') });
      const { id, signingSecret } = await createIntegration(work, kind, changes);
      return { integration: await showIntegration(work, id), signingSecret };
    },
  ),
  command(integrationCalls['POST /integrations/:id'], { ...onOne }, async ({ work, params, body }) => {
    const row = await integrationScope.lock(work, params.id);
    if ((body.version ?? row.version) !== row.version) {
      const current = { integration: await showIntegration(work, row.id) };
      throw new ApiError(409, 'stale-version', t('Someone changed this integration while you had it open.'), current);
    }
    await changeIntegration(work, row, body);
    return { integration: await showIntegration(work, row.id) };
  }),
  removal(integrationCalls['DELETE /integrations/:id'], { ...onOne }, async ({ work, params }) => {
    const row = await integrationScope.lock(work, params.id);
    await work.db.delete(integrations).where(eq(integrations.id, row.id));
    await work.record('integration.deleted', row);
    return {};
  }),
  post(integrationCalls['POST /integrations/:id/test'], { ...onOne }, async ({ context, params }) => ({
    result: await onceClaimed(context, (await loadComplete(context, params.id)).id, (row) => test(context, row)),
  })),
  post(integrationCalls['POST /integrations/:id/poll'], { ...onOne }, async ({ context, params }) => {
    const tracker = trackerOf(await loadComplete(context, params.id));
    const problem = await onceClaimed(context, params.id, (row) => poll(context, row, tracker));
    if (problem) throw serviceRefused(problem);
    return { integration: await showIntegration(context, params.id) };
  }),
  post(
    integrationCalls['POST /integrations/:id/backfill'],
    {
      ...onOne,
    },
    async ({ context, params }) => {
      const row = await loadComplete(context, params.id);
      trackerOf(row);
      return { queued: await queueOpenFindings(context, row) };
    },
  ),
  command(integrationCalls['POST /integrations/:id/retry'], { ...onOne }, async ({ work, params }) => {
    const row = await integrationScope.lock(work, params.id);
    const failed = allOf(eq(deliveries.integrationId, row.id), eq(deliveries.status, 'failed'));
    await deliveryResource.saveAll(work, failed, { status: 'waiting' }, 'retried');
    await hurry(work, row.id);
    await setState(work, row.id, { restsUntil: null });
    await work.record('integration.retried', row);
    return { integration: await showIntegration(work, row.id) };
  }),
  command(integrationCalls['POST /integrations/:id/rotate'], { ...onOne }, async ({ work, params }) => ({
    signingSecret: await rotateSigningSecret(work, await integrationScope.lock(work, params.id)),
  })),

  listRoute(deliveryResource, { path: 'integrations', scope: integrationScope, link: deliveries.integrationId }),
  recordCommand(deliveryResource, integrationCalls['POST /deliveries/:id/retry'], { roles: INTEGRATORS }, retry),
  removal(
    integrationCalls['DELETE /deliveries/:id'],
    { roles: INTEGRATORS, subject: deliveryScope },
    async ({ work, params }) => {
      const row = await deliveryScope.lock(work, params.id);
      if (row.status === 'delivered') throw conflict(t('This is in the state “delivered”, so it cannot be discarded.'));
      await deliveryResource.remove(work, row, 'discarded');
      // A ticket that nothing will make is free to be asked for again.
      if (row.ticketId && row.event === 'finding.published')
        await work.db.delete(tickets).where(allOf(eq(tickets.id, row.ticketId), eq(tickets.state, 'pending')));
      return {};
    },
  ),
];
