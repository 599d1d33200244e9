import { eq, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import { Warnings } from '@contract/schemas/common';
import type { Work } from '../context';
import { command, read, SENT, type Route, type RouteSpec } from '../http/route';
import type { RecordTable, RowOf, Scope } from '../scope';
import { ExportQuery, sendExport } from './export';
import type { AnyDeclaration } from './fields';
import { listQuerySchema } from './list-query';
import { changedFields, type Resource } from './resource';
import { changesSchema, parseChanges, writersOf } from './writes';

const pathOf = ({ plural }: AnyDeclaration): string => `/${plural.toLowerCase()}`;

/** A list of the records under another, such as `/customers/:id/quotes`. */
export interface Parent {
  path: string;
  scope: Scope;
  /** The column that points at the parent, or the condition that ties a row to it. */
  link: PgColumn | ((id: string) => SQL);
}

export function listRoute<Table extends RecordTable>(resource: Resource<Table>, parent?: Parent): Route {
  const { declaration, schema } = resource;
  const { plural, readers } = declaration;
  const inWords = plural.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const route = read(
    parent ? (`/${parent.path}/:id${pathOf(declaration)}` as const) : (pathOf(declaration) as '/:id'),
    {
      summary: parent ? `List the ${inWords} of one ${parent.scope.noun}` : `List ${inWords}`,
      roles: readers,
      subject: parent?.scope,
      checkedByHandler: { query: listQuerySchema(declaration, schema).extend(ExportQuery.shape) },
      reply: { count: z.int(), [plural]: z.array(schema) },
    },
    async ({ context, params, request, response }) => {
      await parent?.scope.load(context, params.id);
      const within =
        parent && (typeof parent.link === 'function' ? parent.link(params.id) : eq(parent.link, params.id));
      const query = request.query as Record<string, unknown>;
      if ('export' in query) {
        await sendExport(context, response, resource, query, within);
        return SENT;
      }
      const { count, records } = await resource.list(context, query, within);
      return { count, [plural]: records };
    },
  );
  return { ...route, shows: resource, lists: parent ? undefined : resource };
}

function getRoute<Table extends RecordTable>(resource: Resource<Table>): Route {
  const { name, scope, readers } = resource.declaration;
  return read(
    `${pathOf(resource.declaration)}/:id`,
    { summary: `Get one ${scope.noun}`, roles: readers, subject: scope, reply: { [name]: resource.schema } },
    async ({ context, params }) => ({ [name]: await resource.show(context, params.id) }),
  );
}

/** A POST that runs one command on the record that `:id` names, and replies with the record that the command returns. */
export function recordCommand<Table extends RecordTable, Body = undefined>(
  resource: Resource<Table>,
  path: `/${string}/:id${string}`,
  spec: Omit<RouteSpec<Body, undefined>, 'reply'>,
  run: (work: Work, id: string, body: Body) => Promise<{ id: string }>,
): Route {
  const { name, scope } = resource.declaration;
  return command(
    path as '/:id',
    { subject: scope, ...spec, reply: { [name]: resource.schema } },
    async ({ work, params, body }) => ({
      [name]: await resource.show(work, (await run(work, params.id, body)).id),
    }),
  );
}

/** Changes the fields that the actor's roles may write. */
export async function updateRecord<Table extends RecordTable>(
  work: Work,
  resource: Resource<Table>,
  id: string,
  body: unknown,
): Promise<RowOf<Table>> {
  const { declaration } = resource;
  const row = (await declaration.scope.lock(work, id)) as RowOf<Table>;
  const { version, ...changes } = parseChanges(declaration, work.actor, body);
  await declaration.beforeUpdate?.(work, row, changes);
  await resource.requireVersion(work, row, version);
  return changedFields(row, changes).length > 0 ? resource.save(work, row, changes as never, 'updated') : row;
}

function updateRoute<Table extends RecordTable>(resource: Resource<Table>): Route {
  const { declaration } = resource;
  const { name, scope } = declaration;
  return command(
    `${pathOf(declaration)}/:id`,
    {
      summary: `Change one ${scope.noun}`,
      roles: writersOf(declaration),
      subject: scope,
      checkedByHandler: { body: changesSchema(declaration, []) },
      reply: { [name]: resource.schema },
    },
    async ({ work, params, request }) => {
      await updateRecord(work, resource, params.id, request.body);
      return { [name]: await resource.show(work, params.id) };
    },
  );
}

function createRoute<Table extends RecordTable>(
  resource: Resource<Table>,
  create: NonNullable<AnyDeclaration['create']>,
): Route {
  const { declaration } = resource;
  const { roles, required, parent } = create;
  return command(
    parent ? (`/${parent.path}/:id${pathOf(declaration)}` as const) : (pathOf(declaration) as '/:id'),
    {
      summary: `Create one ${declaration.scope.noun}`,
      roles,
      subject: parent?.scope,
      checkedByHandler: { body: changesSchema(declaration, required) },
      reply: { [declaration.name]: resource.schema, warnings: Warnings.optional() },
    },
    async ({ work, params, request }) => {
      const owner = parent && { [parent.field]: (await parent.scope.load(work, params.id)).id };
      const values = { ...parseChanges(declaration, work.actor, request.body, required), version: undefined, ...owner };
      await create.check?.(work, values);
      const row = await resource.insert(work, values as never);
      return { [declaration.name]: await resource.show(work, row.id), warnings: await create.warnings?.(work, row) };
    },
  );
}

/** List and get, with create and update where the declaration has them, and a list under each parent. */
export function resourceRoutes<Table extends RecordTable>(resource: Resource<Table>, ...parents: Parent[]): Route[] {
  const { create, writes } = resource.declaration;
  return [
    listRoute(resource),
    getRoute(resource),
    ...parents.map((parent) => listRoute(resource, parent)),
    ...(writes ? [{ ...updateRoute(resource), updates: resource }] : []),
    ...(create ? [createRoute(resource, create)] : []),
  ];
}
