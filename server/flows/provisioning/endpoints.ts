import { eq, isNull } from 'drizzle-orm';
import type { FastifyError, FastifyInstance, FastifyRequest, HTTPMethods } from 'fastify';
import { isNotDeleted } from '../../access/deletions';
import { systemActor } from '../../platform/actor';
import { contextFor, type Runtime, type Work } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { ApiError, loggable, notFound, unauthorized } from '../../platform/errors';
import { parseJson } from '../../platform/http/api';
import { hashToken } from '../../platform/secrets';
import { parseInput } from '../../platform/validation';
import { directories, type DirectoryRow } from '../../schema/directory';
import { DISCOVERY } from './discovery';
import { scimGroups } from './groups';
import { changesIn, changesInPatch, ListQuery, messageSchemaOf, SCIM_PATH } from './protocol';
import { scimUsers } from './users';

const MEDIA_TYPE = 'application/scim+json';
const SCIM_TYPES = ['uniqueness', 'invalidValue', 'invalidSyntax', 'invalidFilter'];

type Handler = (
  work: Work,
  directory: DirectoryRow,
  call: { id: string; body: unknown; query: ListQuery },
) => Promise<object | void>;

/** Its row stays locked, so one company's calls run one after another. */
async function directoryOf({ db, now }: Work, { headers }: FastifyRequest): Promise<DirectoryRow> {
  const tokenHash = hashToken(/^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '');
  const stands = (['vendorId', 'customerId'] as const).map((owner) =>
    anyOf(isNull(directories[owner]), isNotDeleted(owner, directories[owner])),
  );
  const [directory] = await db
    .update(directories)
    .set({ usedAt: now })
    .where(allOf(eq(directories.tokenHash, tokenHash), ...stands))
    .returning();
  if (!directory) throw unauthorized('This SCIM token is not known. It may have been replaced.');
  return directory;
}

function addRoutes(app: FastifyInstance, runtime: Runtime): void {
  function serve(method: HTTPMethods, url: string, handler: Handler): void {
    app.route({
      ...{ method, url, schema: { hide: true } },
      async handler(request, response) {
        const context = contextFor(runtime, systemActor(await runtime.today()), request.ip);
        const answer = await context.transact(async (work) => {
          const directory = await directoryOf(work, request);
          const { id = '' } = request.params as { id?: string };
          const result = await handler(work, directory, {
            id: id.toLowerCase(),
            body: request.body,
            query: parseInput(ListQuery, request.query),
          });
          if (method !== 'GET') await work.record('directory.provisioned', directory, [`${method} ${url}`]);
          return result;
        });
        if (!answer) return response.status(204).send();
        if (method === 'POST')
          response.status(201).header('location', `${SCIM_PATH}${url}/${(answer as { id: string }).id}`);
        return response.type(MEDIA_TYPE).header('cache-control', 'no-store').send(JSON.stringify(answer));
      },
    });
  }

  for (const [name, document] of Object.entries(DISCOVERY)) serve('GET', `/${name}`, () => Promise.resolve(document));
  for (const [path, kind] of Object.entries({ '/Users': scimUsers, '/Groups': scimGroups })) {
    serve('GET', path, (work, directory, { query }) => kind.list(work, directory, query));
    serve('GET', `${path}/:id`, (work, directory, { id, query }) =>
      kind.show(work, directory, id, query.excludedAttributes),
    );
    serve('POST', path, async (work, directory, { body }) =>
      kind.show(work, directory, await kind.create(work, directory, changesIn(body))),
    );
    serve('PUT', `${path}/:id`, (work, directory, { id, body }) =>
      kind.change(work, directory, id, changesIn(body), true).then(() => kind.show(work, directory, id)),
    );
    // Entra ID expects no list of members in reply to a patch.
    serve('PATCH', `${path}/:id`, (work, directory, { id, body }) =>
      kind
        .change(work, directory, id, changesInPatch(body), false)
        .then(() => (kind === scimUsers ? kind.show(work, directory, id) : undefined)),
    );
    serve('DELETE', `${path}/:id`, (work, directory, { id }) => kind.remove(work, directory, id));
  }
}

export async function serveScim(app: FastifyInstance, runtime: Runtime): Promise<void> {
  await app.register(
    (scim) => {
      scim.addContentTypeParser(MEDIA_TYPE, { parseAs: 'string' }, (_request: unknown, text: string) =>
        Promise.resolve(text).then(parseJson),
      );
      scim.setNotFoundHandler(() => Promise.reject(notFound('address')));
      scim.setErrorHandler((error: FastifyError, request, response) => {
        const status = error instanceof ApiError ? error.status : (error.statusCode ?? 500);
        if (status >= 500) request.log.error({ err: loggable(error) }, 'A request failed');
        const detail =
          status >= 500 ? `The server could not complete this request (reference ${request.id}).` : error.message;
        const scimType = SCIM_TYPES.find((type) => type === error.code);
        return response
          .status(status)
          .type(MEDIA_TYPE)
          .send(JSON.stringify({ schemas: messageSchemaOf('Error'), status: String(status), scimType, detail }));
      });
      return Promise.resolve(addRoutes(scim, runtime));
    },
    { prefix: SCIM_PATH },
  );
}
