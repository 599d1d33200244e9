import { randomUUID } from 'node:crypto';
import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import multipart from '@fastify/multipart';
import Fastify, { LogController, type FastifyInstance } from 'fastify';
import { LIMITS } from '@contract/limits';
import { userIdOf } from '../actor';
import type { Config } from '../config';
import { asAskedFor } from '../language';
import { serveApi } from './api';
import { answerFailures } from './failures';
import type { Guard } from './guard';
import { servePages } from './pages';
import type { Route } from './route';

const SELF = "'self'";
const NONE = "'none'";
const CONTENT_POLICY = {
  defaultSrc: [NONE],
  scriptSrc: [SELF],
  // Emotion writes its styles into the page.
  styleSrc: [SELF, "'unsafe-inline'"],
  imgSrc: [SELF, 'data:', 'blob:'],
  fontSrc: [SELF],
  connectSrc: [SELF],
  frameSrc: [SELF],
  objectSrc: [NONE],
  baseUri: [NONE],
  formAction: [SELF],
  frameAncestors: [NONE],
};

export function createHttpServer(config: Config): FastifyInstance {
  const app = Fastify({
    bodyLimit: LIMITS.jsonBodyBytes,
    trustProxy: config.trustedProxies ?? false,
    genReqId: () => randomUUID().slice(0, 8),
    // A busy host may start slowly, which is no reason to give up.
    pluginTimeout: 120_000,
    forceCloseConnections: 'idle',
    // Room for a list filtered by a thousand ids.
    http: { maxHeaderSize: 64 * 1024 },
    logController: new LogController({ disableRequestLogging: true }),
    logger: {
      level: config.logLevel,
      // The database's errors quote the values that they are about.
      redact: { paths: ['err.detail', 'err.where', 'err.query', 'err.params'], remove: true },
    },
  });
  // Twice, since reading the body leaves the request's context.
  for (const stage of ['onRequest', 'preValidation'])
    app.addHook(stage as 'onRequest', ({ headers }, _response, next) => asAskedFor(headers['accept-language'], next));
  app.addHook('onRequest', async (request, response) => void response.header('x-request-id', request.id));
  app.addHook('onResponse', async ({ log, method, routeOptions, context, ip }, { statusCode, elapsedTime }) => {
    // The route's pattern only, since an address may hold a link's token.
    const call = { method, route: routeOptions.url ?? 'page', status: statusCode, ms: Math.round(elapsedTime) };
    log.info({ ...call, ip, userId: context && userIdOf(context.actor) }, 'Answered');
  });
  return app;
}

export async function mountRoutes(app: FastifyInstance, guard: Guard, routes: Route[]): Promise<void> {
  answerFailures(app);
  await app.register(helmet, { contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY } });
  await app.register(cookie);
  await serveApi(app, guard, routes);
  await app.register(multipart);
  await servePages(app);
}
