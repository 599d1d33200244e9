import { eq, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { CatalogQuery } from '@contract/calls/integrations';
import type { Health } from '@contract/integrations';
import type { Integration } from '@contract/schemas/integrations';
import { folded } from '@contract/text';
import { integrationScope } from '../../access/integrations';
import type { Context } from '../../platform/context';
import { allOf, countRows, selectable } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { deliveries, integrations, oauthApps, type IntegrationRow } from '../../schema/integrations';
import { secretsOf } from './connection';
import type { Kind } from './kind';
import { kindOf, KINDS } from './kinds';
import { defaultsOf } from './settings';

function healthOf({ enabled, isComplete, problem, workedAt }: IntegrationRow, failed: number): Health {
  if (!isComplete) return 'unfinished';
  if (!enabled) return 'off';
  if (problem || failed > 0) return 'failing';
  return workedAt ? 'working' : 'untested';
}

const counted = (status: 'waiting' | 'failed'): SQL<number> =>
  selectable(
    countRows(deliveries, allOf(eq(deliveries.integrationId, integrations.id), eq(deliveries.status, status))),
  );

/** The company's own integrations, then the kinds on offer. */
async function catalogOf({ db, actor, runtime }: Context, which?: SQL): Promise<Integration[]> {
  const apps = await db.select({ kind: oauthApps.kind }).from(oauthApps);
  const offer = (kind: Kind): Integration => ({
    ...defaultsOf(kind),
    id: kind.id,
    kind: kind.key,
    kindName: kind.name,
    summary: kind.summary,
    steps: kind.steps,
    fields: kind.fields,
    isTracker: kind.tracker !== undefined,
    offersConsent: apps.some((app) => app.kind === kind.key),
    connected: false,
    health: 'available',
    can: ['connect'],
  });
  const own = await db
    .select({ row: integrations, waiting: counted('waiting'), failed: counted('failed') })
    .from(integrations)
    .where(allOf(integrationScope.where(actor), which))
    .orderBy(integrations.createdAt, integrations.id);
  const connected = own.map(({ row, waiting, failed }): Integration => {
    const kind = kindOf(row);
    const secrets = secretsOf(runtime, row);
    const { id, name, settings, projectIds, severities, events, version, enabled, problem, workedAt, polledAt } = row;
    const whenComplete = ['test', ...(kind.tracker && enabled ? ['poll', 'backfill'] : [])];
    return {
      ...offer(kind),
      ...{
        id,
        name,
        settings,
        projectIds,
        severities,
        events,
        version,
        enabled,
        problem,
        workedAt,
        polledAt,
        waiting,
        failed,
      },
      connected: true,
      health: healthOf(row, failed),
      hasConsent: secrets.accessToken !== undefined,
      storedSecrets: kind.fields.flatMap((field) => (field.isSecret && secrets[field.name] ? field.name : [])),
      can: ['edit', 'delete', ...(row.isComplete ? whenComplete : []), ...(kind.signs ? ['rotate'] : [])],
    };
  });
  return actor.confirmed ? [...connected, ...KINDS.map(offer)] : [];
}

export async function showIntegration(context: Context, id: string): Promise<Integration> {
  const found = (await catalogOf(context, eq(integrations.id, id))).find((each) => each.id === id);
  if (!found) throw notFound('integration');
  return found;
}

export async function listIntegrations(
  context: Context,
  { offset, limit, sort, direction, q, connected, kind }: z.infer<typeof CatalogQuery>,
): Promise<{ count: number; integrations: Integration[] }> {
  const found = (await catalogOf(context))
    .filter(
      (each) => (connected ?? each.connected) === each.connected && [kind ?? each.kind].flat().includes(each.kind),
    )
    .filter((each) => folded(`${each.name} ${each.kindName}`).includes(folded(q)));
  if (sort) found.sort((a, b) => a[sort].localeCompare(b[sort]));
  if (direction === 'DESC') found.reverse();
  return { count: found.length, integrations: found.slice(offset, offset + limit) };
}
