import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import type { Runtime } from '../platform/context';
import { fillDemo } from './making';

const SIGNS_IN = /^\/api\/(auth\/|demo\/|branding|app\/session)/;
const MAKING = 'The sample firm is still being made.';
const NOT_READY = { success: false, code: 'not-ready', message: MAKING, error: MAKING };
const QUIET_MS = 100;
const LONGEST_PAUSE_MS = 5000;

/**
 * Lets people sign in while the sample firm is being made. Their other calls wait for its records, and the health
 * check also for its reports and scans. Call it before the portal listens, and what it returns afterwards.
 */
export function openEarly(app: FastifyInstance, runtime: Runtime): (stopping: AbortSignal) => Promise<void> {
  let [isWhole, lastHeard, unanswered] = [false, 0, 0];
  let letIn = (): void => undefined;
  const filled = new Promise<void>((resolve) => (letIn = resolve));

  app.addHook('onRequest', async ({ routeOptions: { url = '' } }, response) => {
    if (isWhole) return;
    if (url === '/api/health') return void (await response.status(503).send(NOT_READY));
    if (url.startsWith('/api/') && !SIGNS_IN.test(url)) return filled;
    unanswered += 1;
    response.raw.once('close', () => {
      unanswered -= 1;
      lastHeard = performance.now();
    });
  });

  // A stage holds the embedded database, and with it the whole process, so a page that is loading goes first.
  // A code that waited for a stage at each of its queries would run out.
  async function giveWay(): Promise<void> {
    const latest = performance.now() + LONGEST_PAUSE_MS;
    do await sleep(10);
    while (performance.now() < (unanswered > 0 ? latest : Math.min(latest, lastHeard + QUIET_MS)));
  }

  return async (stopping) => {
    await fillDemo(runtime, () => giveWay().then(() => !stopping.aborted)).finally(letIn);
    if (stopping.aborted) return;
    await runtime.database.upkeep();
    // Typesetting has a process of its own, so the other jobs run meanwhile.
    await Promise.all([runtime.jobs.drain(['render']), runtime.jobs.drain(['general', 'mail', 'import'])]);
    await runtime.jobs.drain();
    isWhole = true;
  };
}
