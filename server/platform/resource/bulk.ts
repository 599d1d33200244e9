import { inArray } from 'drizzle-orm';
import { z } from 'zod';
import { listCalls } from '@contract/calls/lists';
import { t } from '@contract/i18n';
import { bareType } from '@contract/resource/views';
import { changesSchema, writersOf } from '@contract/resource/writes';
import { actsAs, ROLES } from '@contract/roles';
import { BulkField } from '@contract/schemas/lists';
import { listOf } from '@contract/text';
import { fieldLabel } from '@contract/words/fields';
import type { Actor } from '../actor';
import type { Work } from '../context';
import { allOf, inBatches } from '../database/sql';
import { ApiError, forbidden, invalid } from '../errors';
import { command, read, type Route } from '../http/route';
import type { AnyDeclaration } from './fields';
import type { Resource } from './resource';
import { changedFields } from './writer';
import { parseChanges } from './writes';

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

/** Of the fields that the actor may write, those that one plain input can change. */
function plainInputs(declaration: AnyDeclaration, actor: Actor, isOffered: (name: string) => boolean): BulkField[] {
  const roles = writersOf(declaration).filter((role) => actor.confirmed && actsAs(actor, role));
  const { shape } = changesSchema(declaration, [], roles);
  const names = [...new Set([...(declaration.bulk ?? []), ...Object.keys(shape)])].filter(isOffered);
  return names.flatMap((name) => {
    const bare = bareType(shape[name] as z.ZodType | undefined);
    const type = inputFor(bare);
    if (!type) return [];
    return { name, label: fieldLabel(name), type, choices: bare instanceof z.ZodEnum ? bare.options.map(String) : [] };
  });
}

const bulkFields = (declaration: AnyDeclaration, actor: Actor): BulkField[] =>
  plainInputs(declaration, actor, (name) => declaration.bulk?.includes(name) ?? !NOT_IN_BULK.includes(name));

/** A switch with consequences, such as sharing results, keeps its own button and its warning. */
export const cellInputs = (declaration: AnyDeclaration, actor: Actor): BulkField[] =>
  plainInputs(declaration, actor, () => true).filter(
    ({ name, type }) => type !== 'boolean' || bulkFields(declaration, actor).some((field) => field.name === name),
  );

/** Changes every record or none. A refusal names the record that caused it. */
async function updateAll(work: Work, resource: Resource, ids: string[], changes: object): Promise<number> {
  const { declaration } = resource;
  const allowed = bulkFields(declaration, work.actor).map(({ name }) => name);
  if (allowed.length === 0) throw forbidden();
  const values = parseChanges(declaration, work.actor, changes);
  const refused = Object.keys(changes).find((name) => !allowed.includes(name));
  if (refused) throw invalid({ [refused]: t('This cannot be changed on several records at once.') });

  const { scope } = declaration;
  const chosen = inArray(scope.table.id, ids);
  // In one order, so that two such changes cannot wait for each other's locks.
  const lockable = allOf(chosen, scope.where(work.actor));
  await work.db
    .select({ id: scope.table.id })
    .from(scope.table)
    .where(lockable)
    .orderBy(scope.table.id)
    .for('no key update');
  const rows = await scope.loadAll(work, ids);
  // A resource's own rules may add to what is written, so the rows are written in groups that get the same.
  const groups = new Map<string, { changes: object; ids: string[] }>();
  await inBatches(rows, async (batch) => {
    for (const row of batch) {
      const own = { ...values };
      try {
        await declaration.beforeUpdate?.(work, row, own);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        const { name, title } = await resource.show(work, row.id);
        throw new ApiError(
          error.status,
          error.code,
          t('Nothing was changed. {name}: {message}', { name: String(name ?? title), message: error.message }),
        );
      }
      if (changedFields(row, own).length === 0) continue;
      const group = groups.get(JSON.stringify(own)) ?? { changes: own, ids: [] };
      group.ids.push(row.id);
      groups.set(JSON.stringify(own), group);
    }
  });
  for (const group of groups.values())
    await resource.saveAll(work, inArray(scope.table.id, group.ids), group.changes, 'updated');
  return rows.length;
}

/** Bulk edit of every resource that has the declared update, under that update's own rules. */
export function bulkRoutes(resources: Map<string, Resource>): Route[] {
  return [
    read(
      listCalls['GET /bulk'],
      {
        roles: ROLES,
      },
      ({ context }) => ({
        fields: Object.fromEntries(
          [...resources].map(([name, { declaration }]) => [name, bulkFields(declaration, context.actor)]),
        ),
      }),
    ),
    command(listCalls['POST /bulk'], { roles: ROLES, through: 'bulk' }, async ({ work, body }) => {
      const resource = resources.get(body.resource);
      if (!resource)
        throw invalid({ resource: t('Choose {value}.', { value: listOf([...resources.keys()], 'disjunction') }) });
      return { count: await updateAll(work, resource, body.ids, body.changes) };
    }),
  ];
}
