import swagger from '@fastify/swagger';
import type { FastifyInstance, FastifySchema } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { portalCalls } from '@contract/calls/portal';
import { IDEMPOTENCY_HEADER } from '@contract/constants';
import { ROLES } from '@contract/roles';
import { storable } from '@contract/text';
import type { Context } from '../context';
import { ApiError, badRequest, messageOf } from '../errors';
import { parseInput, strictly } from '../validation';
import { Failure } from './failures';
import type { Guard } from './guard';
import { answerOnce, forgetIfCookieIsSet } from './idempotency';
import { read, SENT, type Route } from './route';

declare module 'fastify' {
  interface FastifyRequest {
    context?: Context;
  }
  interface FastifyContextConfig {
    declared?: Route;
  }
}

export const openApiRoute = read(portalCalls['GET /openapi.json'], { roles: ROLES }, ({ request, response }) =>
  response.send(request.server.swagger()),
);

export function parseJson(text: string): unknown {
  if (text.trim() === '') return undefined;
  try {
    return JSON.parse(text, (key, value: unknown) => {
      if (key === '__proto__') return undefined;
      return typeof value === 'string' ? storable(value) : value;
    });
  } catch (error) {
    throw badRequest(`The body is not valid JSON: ${messageOf(error)}`);
  }
}

function describe(route: Route, success: z.ZodType | undefined): FastifySchema {
  const names = [...route.path.matchAll(/:(\w+)/g)].map(([, name]) => name);
  const body = route.body ?? route.form;
  return {
    summary: route.summary,
    description: `Who may call: ${route.roles === 'anyone' ? 'anyone' : route.roles.join(', ')}.${route.needsSignIn ? ' Not with an API token.' : ''}`,
    operationId:
      route.method.toLowerCase() + route.path.replace(/\W+(\w)/g, (_all, first: string) => first.toUpperCase()),
    tags: [route.path.split('/')[1] ?? ''],
    security: route.roles === 'anyone' ? [] : [{ cookie: [] }, ...(route.needsSignIn ? [] : [{ token: [] }])],
    ...(names.length > 0 && { params: z.object(Object.fromEntries(names.map((name) => [name, z.guid()]))) }),
    ...(route.method === 'POST' && { headers: z.object({ [IDEMPOTENCY_HEADER]: z.string().max(255).optional() }) }),
    ...(body && { body }),
    ...(route.query && { querystring: route.query }),
    ...(route.form && { consumes: ['multipart/form-data'] }),
    response: { 200: success ?? z.unknown().describe('A file or a stream'), '4XX': Failure },
  };
}

async function handle(route: Route, context: Context, incoming: Parameters<Route['handle']>[1]): Promise<unknown> {
  try {
    return await route.handle(context, incoming);
  } catch (error) {
    const params = incoming.params as { id: string };
    const isMissing = route.method === 'GET' && error instanceof ApiError && error.status === 404;
    const id = isMissing && (await route.subject?.successorOf?.(context, params.id));
    if (!id) throw error;
    return route.handle(context, { ...incoming, params: { ...params, id } });
  }
}

function register(app: FastifyInstance, guard: Guard, route: Route): void {
  const success = route.reply === 'raw' ? undefined : z.object({ success: z.literal(true), ...route.reply });
  const checked = route.checkedByHandler || route.form ? undefined : route;
  const bodySchema = checked && route.method !== 'GET' ? strictly(checked.body ?? z.object({})) : undefined;
  app.route({
    method: route.method,
    url: `/api${route.path}`,
    config: { declared: route },
    schema: describe(route, success),
    async onRequest(request, response) {
      response.header('cache-control', 'no-store');
      request.context = await guard.identify(request, route);
      await guard.admit(request.context, request, route);
    },
    async handler(request, response) {
      const body = bodySchema && parseInput(bodySchema, request.body ?? {});
      const query = route.query && !route.checkedByHandler ? parseInput(route.query, request.query) : undefined;
      const reply = await answerOnce(route, request, async (context) => {
        const answer = await handle(route, context, { params: request.params, body, query, request, response });
        return success && answer !== SENT ? success.parse({ ...(answer as object), success: true }) : undefined;
      });
      return reply ?? response;
    },
    onSend: route.method === 'POST' ? forgetIfCookieIsSet : [],
  });
}

export async function serveApi(app: FastifyInstance, guard: Guard, routes: Route[]): Promise<void> {
  app.decorateRequest('context');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (_request: unknown, text: string) =>
    Promise.resolve(text).then(parseJson),
  );
  // Fastify is given the schemas for the OpenAPI document. The handler above applies them, with our own messages.
  app.setValidatorCompiler(() => () => true);
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));

  app.addHook('onRoute', ({ method, url, config }) => {
    if (url.startsWith('/api') && !config?.declared?.roles.length) {
      throw new Error(`${String(method)} ${url} does not declare who may call it.`);
    }
  });
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Sallyport',
        version: '1',
        description: 'Send an API token as a bearer token. With the cookie, a write needs the X-Requested-With header.',
      },
      components: {
        securitySchemes: {
          cookie: { type: 'apiKey', in: 'cookie', name: 'sallyport_session' },
          token: { type: 'http', scheme: 'bearer' },
        },
      },
    },
    transform: jsonSchemaTransform,
  });
  for (const route of routes) register(app, guard, route);
}
