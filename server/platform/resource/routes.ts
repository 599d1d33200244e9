import { t } from '@contract/i18n';
import { parentsOf } from '@contract/resource/spec';
import { eq, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Call, CallName } from '@contract/call';
import { writersOf } from '@contract/resource/writes';
import type { Work } from '../context';
import { notFound } from '../errors';
import { command, read, removal, SENT, type Parsed, type Route, type RouteSpec } from '../http/route';
import type { RecordTable, RowOf, Scope } from '../scope';
import { sendExport } from './export';
import type { Resource } from './resource';
import { changedFields } from './writer';
import { changesParser, parseChanges } from './writes';

/** The record that a list is under, as in `/customers/:id/quotes`. */
export interface Parent<Path extends string = string> {
  path: Path;
  scope: Scope;
  /** The column that points at the parent, or the condition that ties a row to it. */
  link: PgColumn | ((id: string) => SQL);
}

/** One of the calls that the resource's declaration brings. Its path has at most one id. */
function callOf<Method extends Route['method']>(
  { declaration }: Resource,
  method: Method,
  path: string,
): Call<`${Method} /:id`> {
  const call = declaration.calls[`${method} ${path}` as CallName];
  if (!call) throw new Error(t('The contract does not declare {method} {path}.', { method, path }));
  return call as Call<`${Method} /:id`>;
}

const under = (parent: Parent | undefined, path: string): string => `${parent ? `/${parent.path}/:id` : ''}/${path}`;

export function listRoute<Table extends RecordTable, Under extends string>(
  resource: Resource<Table, Under>,
  parent?: Parent<NoInfer<Under>>,
): Route {
  const { path, plural, readers } = resource.declaration;
  const route = read(
    callOf(resource, 'GET', under(parent, path)),
    { roles: readers, subject: parent?.scope },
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

function getRoute(resource: Resource): Route {
  const { name, path, scope, readers } = resource.declaration;
  return read(
    callOf(resource, 'GET', `/${path}/:id`),
    { roles: readers, subject: scope },
    async ({ context, params }) => ({
      [name]: await resource.show(context, params.id),
    }),
  );
}

/** A POST that runs one command on the record that `:id` names, and replies with the record that the command returns. */
export function recordCommand<Table extends RecordTable, Declared extends Call<`POST /${string}/:id${string}`>>(
  resource: Resource<Table>,
  call: Declared,
  spec: RouteSpec,
  run: (work: Work, id: string, body: Parsed<Declared, 'body'>) => Promise<{ id: string }>,
): Route {
  const { name, scope } = resource.declaration;
  return command(call as unknown as Call<'POST /:id'>, { subject: scope, ...spec }, async ({ work, params, body }) => ({
    [name]: await resource.show(work, (await run(work, params.id, body as never)).id),
  }));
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

/** The same for a few hundred records that each have changes of their own, written as one set. */
export async function updateRecords<Table extends RecordTable>(
  work: Work,
  resource: Resource<Table>,
  bodies: Map<string, object>,
): Promise<void> {
  if (bodies.size === 0) return;
  const { declaration } = resource;
  const parse = changesParser(declaration, work.actor);
  const rows = (await declaration.scope.lockFound(work, [...bodies.keys()])) as RowOf<Table>[];
  if (rows.length < bodies.size) throw notFound(declaration.scope.noun);
  const edits = rows.map((row) => ({ row, changes: parse(bodies.get(row.id)) }));
  for (const { row, changes } of edits) await declaration.beforeUpdate?.(work, row, changes);
  const real = edits.filter(({ row, changes }) => changedFields(row, changes).length > 0);
  await resource.saveEach(work, real as never, 'updated');
}

function updateRoute(resource: Resource): Route {
  const { declaration } = resource;
  const { name, path, scope } = declaration;
  const route = command(
    callOf(resource, 'POST', `/${path}/:id`),
    { roles: writersOf(declaration), subject: scope },
    async ({ work, params, request }) => {
      await updateRecord(work, resource, params.id, request.body);
      return { [name]: await resource.show(work, params.id) };
    },
  );
  return { ...route, updates: resource };
}

function createRoutes(resource: Resource, parents: Parent[]): Route[] {
  const { declaration } = resource;
  const { name, path, create } = declaration;
  if (!create) return [];
  return (create.parent ? parentsOf(declaration) : [undefined]).map((declared) => {
    const parent = parents.find((each) => each.path === declared?.path);
    return command(
      callOf(resource, 'POST', under(parent, path)),
      { roles: create.roles, subject: parent?.scope },
      async ({ work, params, request }) => {
        const owner = parent && declared && { [declared.field]: (await parent.scope.load(work, params.id)).id };
        const values = {
          ...parseChanges(declaration, work.actor, request.body, create.required),
          version: undefined,
          ...owner,
        };
        await declaration.beforeCreate?.(work, values);
        const row = await resource.insert(work, values as never);
        return { [name]: await resource.show(work, row.id), warnings: await declaration.warningsFor?.(work, row) };
      },
    );
  });
}

function deleteRoutes(resource: Resource): Route[] {
  const { path, scope, deleters } = resource.declaration;
  if (!deleters) return [];
  return [
    removal(
      callOf(resource, 'DELETE', `/${path}/:id`),
      { roles: deleters, subject: scope },
      async ({ work, params }) => {
        await resource.remove(work, await scope.lock(work, params.id));
        return {};
      },
    ),
  ];
}

/** List and get, with create, update and delete where the declaration has them, and a list under each parent. */
export function resourceRoutes<Table extends RecordTable, Under extends string>(
  resource: Resource<Table, Under>,
  ...parents: Parent<NoInfer<Under>>[]
): Route[] {
  return [
    listRoute(resource),
    getRoute(resource),
    ...parents.map((parent) => listRoute(resource, parent)),
    ...(resource.declaration.writes ? [updateRoute(resource)] : []),
    ...createRoutes(resource, parents),
    ...deleteRoutes(resource),
  ];
}
