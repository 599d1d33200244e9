import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { eq, getTableColumns, isNotNull, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { ZipFile } from 'yazl';
import { actsAs } from '@contract/roles';
import { customerScope } from '../access/companies';
import type { Context } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { forbidden, loggable } from '../platform/errors';
import { read, type Route } from '../platform/http/route';
import type { Resource } from '../platform/resource/resource';
import { customers } from '../schema/companies';

/** Secrets, one person's own notices, and the portal's bookkeeping. */
const LEFT_OUT = ['credentials', 'alerts', 'deletions', 'activities'];

function rowsOfCustomer({ declaration }: Resource, id: string): SQL | undefined {
  const table: PgTable = declaration.scope.table;
  const column = table === customers ? customers.id : getTableColumns(table).customerId;
  return column && eq(column, id);
}

async function* asJson(context: Context, resource: Resource, where: SQL): AsyncGenerator<string> {
  let separator = '\n';
  yield '[';
  for await (const batch of await resource.listAll(context, {}, where)) {
    for (const record of batch) {
      yield separator + JSON.stringify({ ...record, can: undefined });
      separator = ',\n';
    }
  }
  yield '\n]\n';
}

async function filesOf(context: Context, { declaration }: Resource, where: SQL): Promise<[string, string][]> {
  const table: PgTable = declaration.scope.table;
  const { id, storageKey, name, fileName = name } = getTableColumns(table);
  if (!id || !storageKey) return [];
  const rows = await context.db
    .select({ id, storageKey, name: fileName ?? id })
    .from(table)
    .where(allOf(where, isNotNull(storageKey), declaration.scope.where(context.actor)));
  return rows.map((row) => [
    `${declaration.plural}/${String(row.id)} ${String(row.name).replace(/[\\/:*?"<>|]|\.{2,}/g, '_')}`,
    String(row.storageKey),
  ]);
}

/** Each list is asked as the caller, so the archive holds nothing that their pages would not show. */
async function fill(zip: ZipFile, context: Context, resources: Resource[], customerId: string): Promise<void> {
  async function add(name: string, content: Readable): Promise<void> {
    const entry = new PassThrough();
    zip.addReadStream(entry, name);
    const abandon = (): void => void entry.destroy();
    zip.outputStream.once('close', abandon);
    await pipeline(content, entry).finally(() => zip.outputStream.off('close', abandon));
  }
  for (const resource of resources) {
    const { plural, readers } = resource.declaration;
    const where = rowsOfCustomer(resource, customerId);
    if (!where || !actsAs(context.actor, ...readers) || LEFT_OUT.includes(plural)) continue;
    await add(`${plural}.json`, Readable.from(asJson(context, resource, where)));
    for (const [name, key] of await filesOf(context, resource, where))
      await add(name, await context.runtime.files.read(key));
  }
  zip.end();
}

export function customerExportRoute(routes: Route[]): Route {
  const resources = [...new Set(routes.flatMap(({ shows }) => shows ?? []))];
  return read(
    '/customers/:id/export',
    {
      summary: "All of a customer's records and files that the caller may see, as a zip file",
      roles: ['admin', 'customer-admin'],
      subject: customerScope,
      reply: 'raw',
    },
    async ({ context, params, response }) => {
      const customer = await customerScope.load(context, params.id);
      if (!context.actor.confirmed) throw forbidden('Your account must be confirmed before you can do this.');
      await context.transact((work) => work.record('customer.exported', customer));
      const zip = new (await import('yazl')).default.ZipFile();
      const output = zip.outputStream as PassThrough;
      fill(zip, context, resources, customer.id).catch((error: Error) => output.destroy(loggable(error) as Error));
      const name = `${customer.name.replace(/[^\w .()-]/g, '_')} ${context.actor.today}.zip`;
      await response
        .type('application/zip')
        .header('content-disposition', `attachment; filename="${name}"`)
        .send(output);
    },
  );
}
