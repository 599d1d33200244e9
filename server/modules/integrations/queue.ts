import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { desc, eq, inArray, lt, lte, not } from 'drizzle-orm';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import type { IntegrationEvent } from '@contract/integrations';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { findingScope } from '../../access/findings';
import { coversProject } from '../../access/integrations';
import { auditEntries } from '../../platform/audit';
import type { Context, Work } from '../../platform/context';
import { allOf, among, referenceTo, selectable, theRow } from '../../platform/database/sql';
import type { Job, Routine } from '../../platform/jobs/job';
import type { RecordedEvent } from '../../platform/jobs/publishing';
import { assessments } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { findingRevisions, findings } from '../../schema/findings';
import { deliveries, integrations, tickets, type IntegrationRow, type Notice } from '../../schema/integrations';
import { projects } from '../../schema/projects';
import { retests } from '../../schema/remediation';
import { siteOfIntegration } from './connection';
import { kindOf } from './kinds';
import { deliveryResource } from './resource';

const LOG_DAYS = 90;

/** The portal's own actions, and what each is called outside. */
const EVENTS: Record<string, IntegrationEvent> = {
  'finding.published': 'finding.published',
  'finding.republished': 'finding.updated',
  'finding.deadline-moved': 'finding.updated',
  'finding.retest-requested': 'finding.retest_requested',
  'retest.recorded': 'finding.fixed',
  'finding.accepted': 'finding.accepted',
  'finding.reopened': 'finding.reopened',
  'finding.restored': 'finding.reopened',
  'finding.acceptance-expired': 'finding.reopened',
  'finding.marked-wrong': 'finding.withdrawn',
  'finding.overdue': 'finding.overdue',
  'assessment.started': 'assessment.started',
  'assessment.approved': 'assessment.delivered',
};

const placeOf = (row: typeof findings | typeof assessments) => ({
  customer: selectable(referenceTo(customers, row.customerId)),
  project: selectable(referenceTo(projects, row.projectId)),
});

/** Only the published revision is read, so no draft and no internal note can leave. */
async function findingNotice({ db, runtime }: Context, id: string): Promise<Notice | undefined> {
  const { title, severity } = findingRevisions;
  const { reference, status, dueOn } = findings;
  const [found] = await db
    .select({ ...placeOf(findings), finding: { id: findings.id, reference, title, severity, status, dueOn } })
    .from(findings)
    .innerJoin(findingRevisions, eq(findingRevisions.id, findings.publishedRevisionId))
    .where(eq(findings.id, id));
  return found && { ...found, url: `${runtime.config.publicUrl}/app/findings/${id}` };
}

async function describe(
  context: Context,
  { action, id }: RecordedEvent,
): Promise<[IntegrationEvent, Notice] | undefined> {
  const { db, runtime } = context;
  const event = EVENTS[action] as IntegrationEvent;
  if (action.startsWith('assessment.')) {
    const assessment = { id: assessments.id, name: assessments.name };
    const [found] = await db
      .select({ ...placeOf(assessments), assessment })
      .from(assessments)
      .where(eq(assessments.id, id));
    return found && [event, { ...found, url: `${runtime.config.publicUrl}/app/assessments/${id}` }];
  }
  const [retest] = action === 'retest.recorded' ? await db.select().from(retests).where(eq(retests.id, id)) : [];
  const notice = await findingNotice(context, retest?.findingId ?? id);
  if (!notice) return undefined;
  if (retest) return [retest.status === 'fixed' ? event : 'finding.retest_failed', { ...notice, retestId: id }];
  const status = notice.finding?.status;
  if (event === 'finding.reopened' && status === 'fixed') return undefined;
  return status === 'false-positive' && event !== 'finding.withdrawn' ? undefined : [event, notice];
}

interface Parcel {
  integrationId: string;
  occurrence: string;
  event: IntegrationEvent;
  notice: Notice;
  ticketId?: string;
}

async function queueDelivery(work: Work, parcel: Parcel): Promise<void> {
  const { finding, assessment, customer } = parcel.notice;
  const subject = finding ? `${finding.reference} ${finding.title}` : (assessment?.name ?? '');
  const site = await siteOfIntegration(work, parcel.integrationId);
  const notice = { ...parcel.notice, url: site + new URL(parcel.notice.url).pathname };
  const delivery = { ...parcel, notice, subject, customerId: customer.id, findingId: finding?.id, dueAt: work.now };
  await deliveryResource.insertAll(work, [delivery], 'queued', { skipExisting: true });
}

const ticketFor = (integrationId: string, findingId: string) =>
  allOf(eq(tickets.integrationId, integrationId), eq(tickets.findingId, findingId));

/** A finding has one ticket in each tracker. Says whether this made it. */
async function queueTicket(work: Work, integrationId: string, findingId: string): Promise<boolean> {
  const notice = await findingNotice(work, findingId);
  if (!notice) return false;
  const [ticket] = await work.db
    .insert(tickets)
    .values({ integrationId, findingId, customerId: notice.customer.id, createdAt: work.now })
    .onConflictDoNothing()
    .returning();
  if (!ticket) return false;
  await queueDelivery(work, {
    integrationId,
    notice,
    event: 'finding.published',
    occurrence: randomUUID(),
    ticketId: ticket.id,
  });
  await work.record('ticket.requested', ticket);
  return true;
}

/** As `queueTicket`, but one that was deleted in the tracker is replaced. */
export async function queueTicketAgain(work: Work, integrationId: string, findingId: string): Promise<void> {
  await work.db.delete(tickets).where(allOf(ticketFor(integrationId, findingId), eq(tickets.state, 'gone')));
  await queueTicket(work, integrationId, findingId);
}

/** Tickets for the open findings that a tracker covers and has not heard of. Says how many. */
export async function queueOpenFindings(context: Context, row: IntegrationRow): Promise<number> {
  const missing = await context.db
    .select({ id: findings.id })
    .from(findings)
    .where(
      allOf(
        findingScope.where(context.actor),
        inArray(findings.status, OPEN_STATUSES),
        among(findings.publishedRevisionId, findingRevisions.id, inArray(findingRevisions.severity, row.severities)),
        row.projectIds.length > 0 && inArray(findings.projectId, row.projectIds),
        not(among(findings.id, tickets.findingId, eq(tickets.integrationId, row.id))),
      ),
    )
    .orderBy(findings.number);
  for (const { id } of missing) {
    await context.transact((work) => queueTicket(work, row.id, id));
    await setImmediate();
  }
  return missing.length;
}

async function queueFor(work: Work, row: IntegrationRow, parcel: Parcel, action: string): Promise<void> {
  const {
    event,
    notice: { finding },
  } = parcel;
  const isCovered = !finding || row.severities.includes(finding.severity);
  if (!kindOf(row).tracker) return isCovered && row.events.includes(event) ? queueDelivery(work, parcel) : undefined;
  if (!finding || event === 'finding.retest_requested' || event === 'finding.overdue') return;
  const [ticket] = await work.db.select().from(tickets).where(ticketFor(row.id, finding.id));
  if (ticket) {
    if (ticket.state !== 'gone' && event !== 'finding.published')
      await queueDelivery(work, { ...parcel, ticketId: ticket.id });
    return;
  }
  const isPublication = action === 'finding.published' || action === 'finding.republished';
  const isOpen = OPEN_STATUSES.some((status) => status === finding.status);
  if (isPublication && isOpen && isCovered && row.events.includes('finding.published'))
    await queueTicket(work, row.id, finding.id);
}

/** It only writes rows. The courier makes the calls, so that no outage holds up other jobs. */
export const queueDeliveries: Job = {
  name: 'queue-deliveries',
  lane: 'general',
  on: Object.keys(EVENTS),
  async run(context, recorded) {
    const { db } = context;
    const described = (await db.$count(integrations)) > 0 && (await describe(context, recorded));
    if (!described) return;
    const [event, notice] = described;
    const entry = theRow(
      await db
        .select()
        .from(auditEntries)
        .where(allOf(eq(auditEntries.recordId, recorded.id), eq(auditEntries.action, recorded.action)))
        .orderBy(desc(auditEntries.sequence))
        .limit(1),
    );
    const covering = allOf(
      coversProject({ projectId: notice.project.id, customerId: notice.customer.id }),
      lte(integrations.createdAt, entry.createdAt),
    );
    await context.transact(async (work) => {
      for (const row of await work.db.select().from(integrations).where(covering))
        await queueFor(
          work,
          row,
          { integrationId: row.id, occurrence: String(entry.sequence), event, notice },
          recorded.action,
        );
    });
  },
};

export const trimDeliveryLog: Routine = {
  name: 'trim-delivery-log',
  async run(context) {
    const isOld = lt(deliveries.deliveredAt, addMilliseconds(context.now, -LOG_DAYS * DAY_MS));
    await context.transact((work) => deliveryResource.removeAll(work, isOld, 'expired'));
  },
};
