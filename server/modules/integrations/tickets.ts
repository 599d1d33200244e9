import { eq, gt, inArray, isNotNull, notInArray } from 'drizzle-orm';
import { DAY_MS, MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Context } from '../../platform/context';
import { allOf, among, theRow } from '../../platform/database/sql';
import { RECORDED } from '../../platform/signals';
import { findings } from '../../schema/findings';
import { tickets, type DeliveryRow, type IntegrationRow, type TicketRow } from '../../schema/integrations';
import { ServiceProblem } from './calls';
import { setState } from './health';
import type { Connection, Tracker } from './kind';
import { paragraph, proseOf, words } from './prose';
import { commentOf, FOLLOW_UPS, markerOf, ticketTextOf } from './ticket-text';

/** One tracker, claimed. */
export interface Desk {
  context: Context;
  row: IntegrationRow;
  tracker: Tracker;
  connection: Connection;
}

async function save({ context }: Desk, ticket: TicketRow, changes: Partial<TicketRow>, action?: string): Promise<void> {
  await context.transact(async (work) => {
    await work.db.update(tickets).set(changes).where(eq(tickets.id, ticket.id));
    if (!action) return;
    await work.record(`ticket.${action}`, ticket);
    // Refreshes the finding's page.
    await work.runtime.signals.send(work.db, RECORDED, { action: 'finding.ticket-changed', id: ticket.findingId });
  });
}

/** No tracker has an idempotency key, so the attempt is committed first, and after a lost reply its marker is sought. */
async function createOnce(desk: Desk, ticket: TicketRow): Promise<string> {
  const { context, tracker, connection, row } = desk;
  const { clock } = context.runtime;
  const { attemptedAt } = ticket;
  if (attemptedAt) {
    const [found] = await tracker.find(connection, markerOf(ticket), ticket.createdAt);
    if (found) {
      // It may have been closed already, before the point that polling has reached.
      await setState(context, row.id, { pollCursor: {} });
      await save(desk, ticket, { ...found, state: 'open' }, 'created');
      return found.remoteId;
    }
    if (clock.now() < addMilliseconds(attemptedAt, tracker.lagMs))
      throw new ServiceProblem(
        'later',
        t('The answer to the last attempt was lost. The portal looks for that ticket before it makes another.'),
        MINUTE_MS / 2,
      );
  }
  const seekTwinUntil = attemptedAt && addMilliseconds(clock.now(), DAY_MS);
  try {
    const text = await ticketTextOf(context, ticket);
    const made = await tracker.create(connection, text, () =>
      save(desk, ticket, { attemptedAt: clock.now(), seekTwinUntil }),
    );
    await save(desk, ticket, { ...made, state: 'open' }, 'created');
    return made.remoteId;
  } catch (error) {
    // A clear refusal made nothing.
    if (error instanceof ServiceProblem && error.trouble !== 'outage') await save(desk, ticket, { attemptedAt });
    throw error;
  }
}

export async function deliverToTicket(desk: Desk, delivery: DeliveryRow): Promise<void> {
  const { context, tracker, connection } = desk;
  const ticket = theRow(
    await context.db
      .select()
      .from(tickets)
      .where(eq(tickets.id, delivery.ticketId as string)),
  );
  const remoteId = ticket.remoteId ?? (await createOnce(desk, ticket));
  const followUp = FOLLOW_UPS[delivery.event];
  try {
    if (delivery.event === 'finding.updated')
      await tracker.update(connection, remoteId, await ticketTextOf(context, ticket));
    if (!followUp) return;
    await tracker.comment(
      connection,
      remoteId,
      await commentOf(context, delivery, followUp.says),
      delivery.attempts > 1,
    );
    if (!followUp.state) return;
    await tracker.move(connection, remoteId, followUp.state);
    await save(desk, ticket, { state: followUp.state }, 'moved');
  } catch (error) {
    if (error instanceof ServiceProblem && error.trouble === 'gone')
      await save(desk, ticket, { state: 'gone' }, 'gone');
    throw error;
  }
}

async function closeTwins(desk: Desk, ticket: TicketRow): Promise<void> {
  const { tracker, connection } = desk;
  const found = await tracker.find(connection, markerOf(ticket), ticket.createdAt);
  const twins = found.filter(({ remoteId }) => remoteId !== ticket.remoteId);
  for (const { remoteId } of twins) {
    const says = paragraph(
      words(t('This repeats {key}, which is the ticket that the portal follows.', { key: ticket.key })),
    );
    await tracker.comment(connection, remoteId, proseOf(`${markerOf(ticket)}twin`, '', [says], []), true);
    await tracker.move(connection, remoteId, 'declined');
  }
  if (twins.length > 0) await save(desk, ticket, { seekTwinUntil: null });
}

/** Records `ticket.closed` for each one that was closed there, on which a retest is requested. Says whether it asked. */
export async function pollTickets(desk: Desk): Promise<boolean> {
  const { context, row, tracker, connection } = desk;
  const made = allOf(eq(tickets.integrationId, row.id), isNotNull(tickets.remoteId));
  const unsettled = among(tickets.findingId, findings.id, notInArray(findings.status, ['fixed', 'false-positive']));
  const watched = await context.db.select().from(tickets).where(allOf(made, unsettled));
  if (watched.length === 0) return false;
  const { states, cursor } = await tracker.poll(
    connection,
    watched.map(({ remoteId }) => remoteId as string),
    row.pollCursor,
  );
  for (const ticket of watched) {
    const state = states.get(ticket.remoteId as string);
    if (state && state !== ticket.state) await save(desk, ticket, { state }, state === 'open' ? 'reopened' : state);
  }
  await setState(context, row.id, { pollCursor: cursor });
  const doubtful = allOf(
    made,
    inArray(tickets.state, ['open', 'closed', 'declined']),
    gt(tickets.seekTwinUntil, context.now),
  );
  for (const ticket of await context.db.select().from(tickets).where(doubtful)) {
    await closeTwins(desk, ticket).catch(async (error: unknown) => {
      // A twin that cannot be closed has its comment, and must not stop the polling.
      if (!(error instanceof ServiceProblem) || !['refused', 'gone'].includes(error.trouble)) throw error;
      await save(desk, ticket, { seekTwinUntil: null });
    });
  }
  return true;
}
