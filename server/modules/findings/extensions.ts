import { desc, eq, ne } from 'drizzle-orm';
import { deadlineCalls } from '@contract/calls/deadlines';
import { formatDate, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { FIXERS, OPEN_STATUSES } from '@contract/lifecycles/findings';
import type { Extension } from '@contract/schemas/deadlines';
import { valueWord } from '@contract/words/values';
import { findingScope, loadFindingAsInsider } from '../../access/findings';
import { clientsOf, mailUsers, teamOf, wantsProjectMail } from '../../access/people';
import { isAdminOf } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf, anyOf, referenceTo, selectable } from '../../platform/database/sql';
import { conflict, invalid, notFound } from '../../platform/errors';
import { command, read, type Route } from '../../platform/http/route';
import type { Job } from '../../platform/jobs/job';
import { deadlineMoves } from '../../schema/deadlines';
import { findings, type FindingRow } from '../../schema/findings';
import { users } from '../../schema/users';
import { moveDeadline } from './deadlines';

async function extensionsOf(context: Context, id: string): Promise<{ extensions: Extension[] }> {
  await loadFindingAsInsider(context, id);
  const rows = await context.db
    .select({
      move: deadlineMoves,
      requestedBy: selectable(referenceTo(users, deadlineMoves.requestedById)),
      decidedBy: selectable(referenceTo(users, deadlineMoves.decidedById)),
    })
    .from(deadlineMoves)
    .where(allOf(eq(deadlineMoves.findingId, id), eq(deadlineMoves.isExtension, true)))
    .orderBy(desc(deadlineMoves.sequence));
  return { extensions: rows.map(({ move, ...people }) => ({ ...move, ...people })) };
}

function requireDue({ status, dueOn, acceptedUntil }: FindingRow): CalendarDate {
  if (!dueOn || acceptedUntil || !OPEN_STATUSES.includes(status))
    throw conflict(t('This finding has no deadline running.'));
  return dueOn;
}

export async function askForMoreTime(
  work: Work,
  id: string,
  { dueOn, reason }: { dueOn: CalendarDate; reason: string },
): Promise<void> {
  const { db, actor, now } = work;
  const finding = await findingScope.lock(work, (await loadFindingAsInsider(work, id)).id);
  const formerDueOn = requireDue(finding);
  if (dueOn <= formerDueOn || dueOn < actor.today)
    throw invalid({
      dueOn: t('Choose a day after {formerDueOn}, and not in the past.', { formerDueOn: formatDate(formerDueOn) }),
    });
  const [asked] = await db
    .insert(deadlineMoves)
    .values({
      ...{ customerId: finding.customerId, findingId: id, formerDueOn, dueOn, reason },
      ...{ isExtension: true, status: 'waiting' as const, requestedById: actor.userId, createdAt: now },
    })
    .onConflictDoNothing()
    .returning();
  if (!asked) throw conflict(t('A request for more time is waiting already.'));
  await work.record('extension.requested', asked);
  await work.record('finding.extension-requested', finding);
}

async function decide(work: Work, id: string, extensionId: string, approve: boolean, answer: string): Promise<void> {
  const finding = await findingScope.lock(work, id);
  const isThis = allOf(eq(deadlineMoves.id, extensionId), eq(deadlineMoves.findingId, id));
  const [asked] = await work.db.select().from(deadlineMoves).where(isThis);
  if (!asked) throw notFound('extension');
  if (asked.status !== 'waiting')
    throw conflict(t('This request has been {status} already.', { status: valueWord(asked.status) }));
  const formerDueOn = approve ? requireDue(finding) : asked.formerDueOn;
  if (approve && formerDueOn >= asked.dueOn)
    throw conflict(
      t('The deadline is {formerDueOn} by now. Decline this request.', { formerDueOn: formatDate(formerDueOn) }),
    );
  const status = approve ? 'approved' : 'declined';
  await work.db
    .update(deadlineMoves)
    .set({ status, answer, formerDueOn, decidedById: work.actor.userId, decidedAt: work.now })
    .where(isThis);
  await work.record(`extension.${status}`, asked);
  if (approve) await moveDeadline(work, finding, asked.dueOn);
  else await work.record('finding.extension-declined', finding);
}

const onFinding = { roles: FIXERS, subject: findingScope };

export const extensionRoutes: Route[] = [
  read(deadlineCalls['GET /findings/:id/extensions'], onFinding, ({ context, params }) =>
    extensionsOf(context, params.id),
  ),
  command(deadlineCalls['POST /findings/:id/extensions'], onFinding, ({ work, params, body }) =>
    askForMoreTime(work, params.id, body).then(() => extensionsOf(work, params.id)),
  ),
  command(
    deadlineCalls['POST /findings/:id/extensions/:extensionId'],
    { ...onFinding, roles: ['customer-admin'] },
    ({ work, params: { id, extensionId }, body }) =>
      decide(work, id, extensionId, body.approve, body.answer ?? '').then(() => extensionsOf(work, id)),
  ),
];

/** The reason stays in the portal, since it may describe the weakness. */
export const mailExtension: Job = {
  name: 'mail-extension',
  lane: 'mail',
  on: ['extension.requested', 'extension.approved', 'extension.declined'],
  async run(context, { id, action, actorId }) {
    const [found] = await context.db
      .select({ move: deadlineMoves, finding: findings })
      .from(deadlineMoves)
      .innerJoin(findings, eq(findings.id, deadlineMoves.findingId))
      .where(eq(deadlineMoves.id, id));
    if (!found?.move.requestedById) return;
    const { move, finding } = found;
    const step = action.replace('extension.', '');
    const who =
      step === 'requested'
        ? isAdminOf({ accountType: 'customer', customerId: finding.customerId })
        : allOf(
            eq(users.id, found.move.requestedById),
            anyOf(clientsOf(finding), teamOf(finding, context.actor.today)),
          );
    await mailUsers(context, allOf(who, wantsProjectMail, actorId !== null && ne(users.id, actorId)), () => ({
      subject: t(
        'More time for {reference} was {step, select, requested {requested} approved {approved} other {declined}}',
        { reference: finding.reference, step },
      ),
      paragraphs: [
        t('The request is to move the deadline of {reference} from {formerDueOn} to {dueOn}.', {
          reference: finding.reference,
          formerDueOn: formatDate(move.formerDueOn),
          dueOn: formatDate(move.dueOn),
        }),
      ],
      link: { label: t('Open the finding'), path: `/app/findings/${finding.id}` },
    }));
  },
};
