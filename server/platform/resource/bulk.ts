import { z } from 'zod';
import { LIMITS } from '@contract/limits';
import { actsAs, ROLES } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { BulkField } from '@contract/schemas/lists';
import { fieldLabel } from '@contract/text';
import type { Actor } from '../actor';
import type { Work } from '../context';
import { inBatches } from '../database/sql';
import { ApiError, forbidden, invalid } from '../errors';
import { command, read, type Route } from '../http/route';
import { bareType, type AnyDeclaration } from './fields';
import type { Resource } from './resource';
import { updateRecord } from './routes';
import { changesSchema, parseChanges, writersOf } from './writes';

/** No two records should share one of the first, and the last two describe a write. */
const NOT_IN_BULK = ['name', 'title', 'address', 'email', 'version', 'byModel'];
const SHORT_TEXT = 500;

function inputFor(type: z.ZodType): BulkField['type'] | undefined {
  if (type instanceof z.ZodEnum) return 'choice';
  if (type instanceof z.ZodBoolean) return 'boolean';
  if (type instanceof z.ZodNumber) return 'number';
  if (type instanceof z.ZodISODate) return 'date';
  return type instanceof z.ZodString && (type.maxLength ?? Infinity) <= SHORT_TEXT ? 'text' : undefined;
}

function bulkFields(declaration: AnyDeclaration, actor: Actor): BulkField[] {
  const roles = writersOf(declaration).filter((role) => actor.confirmed && actsAs(actor, role));
  const { shape } = changesSchema(declaration, [], roles);
  const names = declaration.bulk ?? Object.keys(shape).filter((name) => !NOT_IN_BULK.includes(name));
  return names.flatMap((name) => {
    const bare = bareType(shape[name] as z.ZodType | undefined);
    const type = inputFor(bare);
    if (!type) return [];
    return { name, label: fieldLabel(name), type, choices: bare instanceof z.ZodEnum ? bare.options.map(String) : [] };
  });
}

/** Changes every record or none. A refusal names the record that caused it. */
async function updateAll(work: Work, resource: Resource, ids: string[], changes: object): Promise<number> {
  const { declaration } = resource;
  const allowed = bulkFields(declaration, work.actor).map(({ name }) => name);
  if (allowed.length === 0) throw forbidden();
  parseChanges(declaration, work.actor, changes);
  const refused = Object.keys(changes).find((name) => !allowed.includes(name));
  if (refused) throw invalid({ [refused]: 'This cannot be changed on several records at once.' });

  // In one order, so that two such changes cannot wait for each other's locks.
  const rows = await declaration.scope.loadAll(work, ids.toSorted());
  await inBatches(rows, async (batch) => {
    for (const { id } of batch) {
      await updateRecord(work, resource, id, changes).catch(async (error: unknown) => {
        if (!(error instanceof ApiError)) throw error;
        const { name, title } = await resource.show(work, id);
        throw new ApiError(error.status, error.code, `Nothing was changed. ${String(name ?? title)}: ${error.message}`);
      });
    }
  });
  return rows.length;
}

/** Bulk edit of every resource that has the declared update, under that update's own rules. */
export function bulkRoutes(resources: Map<string, Resource>): Route[] {
  const body = z.object({
    resource: z.enum([...resources.keys()]),
    ids: z.array(Id).min(1).max(LIMITS.listRows),
    changes: z.record(z.string(), z.unknown()),
  });
  return [
    read(
      '/bulk',
      {
        summary: 'The fields that the caller may change on several records at once, by resource',
        roles: ROLES,
        reply: { fields: z.record(z.string(), z.array(BulkField)) },
      },
      ({ context }) => ({
        fields: Object.fromEntries(
          [...resources].map(([name, { declaration }]) => [name, bulkFields(declaration, context.actor)]),
        ),
      }),
    ),
    command(
      '/bulk',
      { summary: 'Change several records at once', roles: ROLES, body, reply: { count: z.int() } },
      async ({ work, body: { resource, ids, changes } }) => ({
        count: await updateAll(work, resources.get(resource) as Resource, ids, changes),
      }),
    ),
  ];
}
