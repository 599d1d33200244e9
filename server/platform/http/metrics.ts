import { timingSafeEqual } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import type { Runtime } from '../context';
import { unauthorized } from '../errors';
import { countJobs } from '../jobs/store';
import { hashToken } from '../secrets';

/** Serves `/metrics` to Prometheus, if the operator has set a token for it. */
export async function serveMetrics(app: FastifyInstance, { config, database }: Runtime): Promise<void> {
  if (!config.metricsToken) return;
  const expected = Buffer.from(hashToken(`Bearer ${config.metricsToken}`));
  const { collectDefaultMetrics, Gauge, Histogram, Registry } = await import('prom-client');
  const register = new Registry();
  collectDefaultMetrics({ register });
  const durations = new Histogram({
    name: 'sallyport_request_duration_seconds',
    help: 'Time to answer a request',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.01, 0.025, 0.1, 0.25, 1, 5],
    registers: [register],
  });
  const jobs = new Gauge({
    name: 'sallyport_jobs',
    help: 'Unfinished background jobs, of all processes together',
    labelNames: ['lane', 'state'],
    registers: [register],
  });

  app.addHook('onResponse', async ({ method, routeOptions }, { statusCode, elapsedTime }) => {
    durations.observe({ method, route: routeOptions.url ?? 'page', status: statusCode }, elapsedTime / 1000);
  });
  app.get('/metrics', { schema: { hide: true } }, async ({ headers }, response) => {
    if (!timingSafeEqual(expected, Buffer.from(hashToken(headers.authorization ?? ''))))
      throw unauthorized('Send METRICS_TOKEN as a bearer token.');
    const counts = await countJobs(database.db);
    jobs.reset();
    for (const { count, ...labels } of counts) jobs.set(labels, count);
    return response.type(register.contentType).send(await register.metrics());
  });
}
