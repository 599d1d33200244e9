import { randomUUID } from 'node:crypto';
import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import multipart from '@fastify/multipart';
import Fastify, { type FastifyInstance } from 'fastify';
import { LIMITS } from '@contract/limits';
import type { Config } from '../config';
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
  baseUri: [NONE],
  formAction: [SELF],
  frameAncestors: [NONE],
};

export function createHttpServer(config: Config): FastifyInstance {
  return Fastify({
    bodyLimit: LIMITS.jsonBodyBytes,
    trustProxy: config.trustedProxies ?? false,
    genReqId: () => randomUUID().slice(0, 8),
    forceCloseConnections: 'idle',
    // Room for a list filtered by a thousand ids.
    http: { maxHeaderSize: 64 * 1024 },
    logger: {
      level: config.logLevel,
      // A query may hold a mailed link's token.
      serializers: { req: ({ method, url }) => ({ method, url: url.split('?')[0] }) },
    },
  });
}

export async function mountRoutes(app: FastifyInstance, guard: Guard, routes: Route[]): Promise<void> {
  answerFailures(app);
  await app.register(helmet, { contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY } });
  await app.register(cookie);
  await serveApi(app, guard, routes);
  await app.register(multipart);
  await servePages(app);
}
