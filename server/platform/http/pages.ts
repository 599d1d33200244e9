import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { notFound } from '../errors';
import { packagePath } from '../paths';

/** Serves the built browser app. Every path outside `/api` and `/assets` is a page, which the browser routes. */
export async function servePages(app: FastifyInstance): Promise<void> {
  const root = packagePath('dist/browser');
  const isBuilt = existsSync(join(root, 'index.html'));
  if (isBuilt) {
    const assets = {
      root: join(root, 'assets'),
      prefix: '/assets/',
      preCompressed: true,
      immutable: true,
      maxAge: '1y',
    };
    await app.register(fastifyStatic, assets);
  }
  app.setNotFoundHandler(async (request, response) => {
    const isPage = ['GET', 'HEAD'].includes(request.method) && !/^\/(api|assets)(\/|\?|$)/.test(request.url);
    if (!isPage || !isBuilt) throw notFound('address');
    return response
      .type('text/html; charset=utf-8')
      .header('cache-control', 'no-cache')
      .send(await readFile(join(root, 'index.html')));
  });
}
