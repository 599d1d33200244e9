import { randomUUID } from 'node:crypto';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { eq, getTableColumns, isNotNull, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { ZipFile } from 'yazl';
import { customerCalls } from '@contract/calls/customers';
import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import { authorizationScope } from '../access/assessments';
import { customerScope } from '../access/companies';
import { findingScope } from '../access/findings';
import { quoteScope } from '../access/sales';
import { fileAuthorization } from '../modules/assessments';
import { historyOf } from '../modules/findings';
import { quoteFile } from '../modules/quotes';
import { contextFor, type Context } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { forbidden, loggable } from '../platform/errors';
import { read, type Route } from '../platform/http/route';
import type { Resource } from '../platform/resource/resource';
import { authorizationFiles, authorizations } from '../schema/assessments';
import { customers } from '../schema/companies';
import { findings } from '../schema/findings';
import { nameOfQuote, quotes } from '../schema/quotes';

/** Secrets, one person's own notices, and the portal's bookkeeping. */
const LEFT_OUT = ['credentials', 'alerts', 'deletions'];

function rowsOfCustomer({ declaration }: Resource, id: string): SQL | undefined {
  const table: PgTable = declaration.scope.table;
  const column = table === customers ? customers.id : getTableColumns(table).customerId;
  return column && eq(column, id);
}

async function* asJson(batches: AsyncIterable<object[]>): AsyncGenerator<string> {
  let separator = '\n';
  yield '[';
  for await (const batch of batches) {
    for (const record of batch) {
      yield separator + JSON.stringify({ ...record, can: undefined });
      separator = ',\n';
    }
  }
  yield '\n]\n';
}

const pathFor = (folder: string, id: string, name: string): string =>
  `${folder}/${id} ${name.replace(/[\\/:*?"<>|]|\.{2,}/g, '_')}`;

/** A PDF that is not made yet is made now. The scans of those that were signed on paper are among the uploads. */
async function authorizationsOf(context: Context): Promise<[string, string][]> {
  const isTheirs = authorizationScope.where(context.actor);
  for (const { id } of await context.db.select({ id: authorizations.id }).from(authorizations).where(isTheirs))
    await fileAuthorization(context, id);
  const rows = await context.db
    .select({ id: authorizations.id, startsOn: authorizations.startsOn, key: authorizationFiles.storageKey })
    .from(authorizations)
    .innerJoin(authorizationFiles, eq(authorizationFiles.authorizationId, authorizations.id))
    .where(isTheirs);
  return rows.map(({ id, startsOn, key }) => [
    pathFor('authorizations', id, t('Authorization from {startsOn}.pdf', { startsOn })),
    key,
  ]);
}

async function statementsOf(context: Context): Promise<[string, string][]> {
  const isSigned = allOf(quoteScope.where(context.actor), isNotNull(quotes.signedSha256));
  const files: [string, string][] = [];
  for (const quote of await context.db.select().from(quotes).where(isSigned))
    files.push([
      pathFor('quotes', quote.id, t('{quote} signed.pdf', { quote: nameOfQuote(quote) })),
      (await quoteFile(context, quote, 'signed')).storageKey,
    ]);
  return files;
}

async function* findingHistories(context: Context): AsyncGenerator<object[]> {
  const rows = await context.db
    .select({ findingId: findings.id, reference: findings.reference })
    .from(findings)
    .where(findingScope.where(context.actor));
  for (const row of rows) yield [{ ...row, history: await historyOf(context, row.findingId) }];
}

async function filesOf(context: Context, { declaration }: Resource, where: SQL): Promise<[string, string][]> {
  const table: PgTable = declaration.scope.table;
  const { id, storageKey, name, fileName = name } = getTableColumns(table);
  if (!id || !storageKey) return [];
  const rows = await context.db
    .select({ id, storageKey, name: fileName ?? id })
    .from(table)
    .where(allOf(where, isNotNull(storageKey), declaration.scope.where(context.actor)));
  return rows.map((row) => [pathFor(declaration.plural, String(row.id), String(row.name)), String(row.storageKey)]);
}

/** Each list is asked as the reader, so the archive holds nothing that their pages would not show. */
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
    await add(`${plural}.json`, Readable.from(asJson(await resource.listAll(context, {}, where))));
    for (const [name, key] of await filesOf(context, resource, where))
      await add(name, await context.runtime.files.read(key));
  }
  await add('findings-history.json', Readable.from(asJson(findingHistories(context))));
  for (const [name, key] of [...(await authorizationsOf(context)), ...(await statementsOf(context))])
    await add(name, await context.runtime.files.read(key));
  zip.end();
}

/** The firm's copy is for handing over, so it too is read as an admin of the customer, one who has written nothing. */
function asCustomer(context: Context, companyId: string): Context {
  if (context.actor.accountType === 'customer') return context;
  const nobody = { userId: randomUUID(), personId: randomUUID(), roles: ['customer-admin'] as const };
  return contextFor(context.runtime, { ...context.actor, ...nobody, accountType: 'customer', companyId });
}

export function customerExportRoute(routes: Route[]): Route {
  const resources = [...new Set(routes.flatMap(({ shows }) => shows ?? []))];
  return read(
    customerCalls['GET /customers/:id/export'],
    {
      roles: ['admin', 'customer-admin'],
      subject: customerScope,
    },
    async ({ context, params, response }) => {
      const customer = await customerScope.load(context, params.id);
      if (!context.actor.confirmed) throw forbidden(t('Your account must be confirmed before you can do this.'));
      await context.transact((work) => work.record('customer.exported', customer));
      const zip = new (await import('yazl')).default.ZipFile();
      const output = zip.outputStream as PassThrough;
      fill(zip, asCustomer(context, customer.id), resources, customer.id).catch((error: Error) =>
        output.destroy(loggable(error) as Error),
      );
      const name = `${customer.name.replace(/[^\w .()-]/g, '_')} ${context.actor.today}.zip`;
      await response
        .type('application/zip')
        .header('content-disposition', `attachment; filename="${name}"`)
        .send(output);
    },
  );
}
