import { setTimeout as sleep } from 'node:timers/promises';
import { eq, isNull, lte, notInArray, sql, type SQL } from 'drizzle-orm';
import type { FastifyInstance } from 'fastify';
import { addMilliseconds, type Instant } from '@contract/dates';
import { INTEGRATION_EVENT_LABELS } from '@contract/integrations';
import { SEVERITY_LABELS } from '@contract/severity';
import { showControls } from '@contract/text';
import { isNotDeleted } from '../../access/deletions';
import { languageOfCompany } from '../../access/languages';
import { systemContext, type Context, type Runtime } from '../../platform/context';
import { allOf, anyOf, someRow } from '../../platform/database/sql';
import { loggable } from '../../platform/errors';
import { startWorker, type Worker } from '../../platform/jobs/worker';
import { inLanguage } from '../../platform/language';
import { deliveries, integrations, type DeliveryRow, type IntegrationRow } from '../../schema/integrations';
import type { ServiceProblem } from './calls';
import { connect, isUnclaimed, whileClaimed } from './connection';
import { asProblem, backoffMs, noteProblem, noteSuccess, setState } from './health';
import type { Message, Tracker } from './kind';
import { kindOf } from './kinds';
import { deliveryResource } from './resource';
import { deliverToTicket, pollTickets } from './tickets';

/** So that one slow service does not hold up the others. */
const AT_ONCE = 8;
const STOP_GRACE_MS = 3000;

/** A ticket's deliveries keep their order. */
function isDue(now: Instant): SQL {
  return allOf(
    eq(deliveries.status, 'waiting'),
    lte(deliveries.dueAt, now),
    isNotDeleted('customerId', deliveries.customerId),
    sql`not exists (select from ${deliveries} earlier where earlier.ticket_id = ${deliveries.ticketId}
      and earlier.status = 'waiting' and earlier.sequence < ${deliveries.sequence})`,
  );
}

function messageOf({ id, event, createdAt, subject, notice }: DeliveryRow): Message {
  const { finding, customer, project, url } = notice;
  const details = [finding && SEVERITY_LABELS[finding.severity], customer.name, project.name]
    .filter(Boolean)
    .join(' · ');
  const headline = INTEGRATION_EVENT_LABELS[event];
  return {
    id,
    event,
    happenedAt: createdAt,
    headline,
    subject: showControls(subject),
    details: showControls(details),
    url,
    notice,
  };
}

async function deliver(context: Context, row: IntegrationRow, due: DeliveryRow): Promise<void> {
  const kind = kindOf(row);
  const delivery = { ...due, attempts: due.attempts + 1 };
  const thisOne = eq(deliveries.id, delivery.id);
  await deliveryResource.touch(context.db, thisOne, { attempts: delivery.attempts });
  let problem: ServiceProblem | undefined;
  try {
    const connection = await connect(context, row);
    await inLanguage(await languageOfCompany(context.db, row.customerId), () =>
      kind.tracker
        ? deliverToTicket({ context, row, connection, tracker: kind.tracker }, delivery)
        : kind.send?.(connection, messageOf(delivery)),
    );
  } catch (error) {
    problem = asProblem(context, error);
  }
  await context.transact(async (work) => {
    if (!problem) {
      await deliveryResource.saveAll(
        work,
        thisOne,
        { status: 'delivered', problem: '', deliveredAt: work.now },
        'sent',
      );
      return noteSuccess(work, row);
    }
    const { trouble, message, waitMs } = problem;
    const delayMs = waitMs || backoffMs(delivery.attempts);
    const status = trouble === 'refused' || trouble === 'gone' ? 'failed' : 'waiting';
    await deliveryResource.touch(work.db, thisOne, { dueAt: addMilliseconds(work.now, delayMs) });
    if (message !== delivery.problem || status !== delivery.status)
      await deliveryResource.saveAll(
        work,
        thisOne,
        { status, problem: message },
        status === 'failed' ? 'failed' : 'delayed',
      );
    return noteProblem(work, row, problem, delayMs);
  });
}

/** Returns the problem, if there was one. */
export async function poll(
  context: Context,
  row: IntegrationRow,
  tracker: Tracker,
): Promise<ServiceProblem | undefined> {
  await setState(context, row.id, { pollAt: addMilliseconds(context.now, tracker.pollMs) });
  try {
    const hasAsked = await pollTickets({ context, row, tracker, connection: await connect(context, row) });
    await context.transact(async (work) => {
      await setState(work, row.id, { polledAt: work.now });
      // That reading works says nothing of a write that is stuck.
      const stuck = allOf(eq(deliveries.integrationId, row.id), eq(deliveries.status, 'waiting'));
      if (hasAsked && !(await work.db.$count(deliveries, stuck))) await noteSuccess(work, row);
    });
    return undefined;
  } catch (error) {
    const problem = asProblem(context, error);
    await context.transact((work) => noteProblem(work, row, problem, 0));
    return problem;
  }
}

/** One delivery, or one poll. */
async function takeTurn(runtime: Runtime, id: string): Promise<void> {
  const context = await systemContext(runtime);
  await whileClaimed(context, id, async (row) => {
    if (!row.enabled || (row.restsUntil ?? '') > context.now) return;
    const [due] = await context.db
      .select()
      .from(deliveries)
      .where(allOf(eq(deliveries.integrationId, id), isDue(context.now)))
      .orderBy(deliveries.dueAt, deliveries.sequence)
      .limit(1);
    const { tracker } = kindOf(row);
    if (due) await deliver(context, row, due);
    else if (tracker && row.pollAt && row.pollAt <= context.now) await poll(context, row, tracker);
  });
}

async function withWorkDue({ database, clock }: Runtime, busy: string[]): Promise<string[]> {
  const now = clock.now();
  const { id, enabled, isComplete, restsUntil, pollAt, customerId } = integrations;
  const hasWork = anyOf(lte(pollAt, now), someRow(deliveries, allOf(eq(deliveries.integrationId, id), isDue(now))));
  const mayCall = allOf(eq(enabled, true), eq(isComplete, true), anyOf(isNull(restsUntil), lte(restsUntil, now)));
  const isKept = anyOf(isNull(customerId), isNotDeleted('customerId', customerId));
  const rows = await database.db
    .select({ id })
    .from(integrations)
    .where(allOf(mayCall, isKept, isUnclaimed(now), notInArray(id, busy), hasWork))
    .orderBy(sql`${restsUntil} nulls first`)
    .limit(AT_ONCE - busy.length);
  return rows.map((row) => row.id);
}

/** Does all that is due by the clock, here and now. */
export async function deliverDue(runtime: Runtime): Promise<void> {
  for (let ids = await withWorkDue(runtime, []); ids.length > 0; ids = await withWorkDue(runtime, []))
    await Promise.all(ids.map((id) => takeTurn(runtime, id)));
}

/** Makes the calls for as long as the portal listens. All that it knows is in the database. */
export function startCourier(app: FastifyInstance, runtime: Runtime): void {
  const report = (error: unknown): void => runtime.log.error({ err: loggable(error) }, 'Delivering failed');
  const turns = new Map<string, Promise<void>>();
  let worker: Worker | undefined;

  async function startTurns(): Promise<boolean> {
    const ids = await withWorkDue(runtime, [...turns.keys()]);
    for (const id of ids) {
      const turn = takeTurn(runtime, id).then(() => setImmediate(() => worker?.wake()), report);
      turns.set(
        id,
        turn.then(() => void turns.delete(id)),
      );
    }
    return false;
  }

  app.addHook('onListen', async () => {
    // No other process can have the embedded database open, so a claim is one that a crash left.
    if (runtime.database.kind === 'embedded')
      await runtime.database.db.update(integrations).set({ claimedUntil: null });
    worker = startWorker(startTurns, report);
  });
  app.addHook('onClose', async () => {
    await worker?.stop();
    await Promise.race([Promise.all(turns.values()), sleep(STOP_GRACE_MS, undefined, { ref: false })]);
  });
}
