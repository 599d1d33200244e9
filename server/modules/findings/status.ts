import { desc, eq, ne } from 'drizzle-orm';
import { addDays } from '@contract/dates';
import { findingLifecycle, RETEST_MOVES, type FindingMove, type FindingStatus } from '@contract/lifecycles/findings';
import { raiseAlert } from '../../access/alerts';
import { findingScope, loadFindingAsInsider } from '../../access/findings';
import { loadFirm } from '../../access/firm';
import { participantsOf } from '../../access/remediation';
import { userIdOf } from '../../platform/actor';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { nextState } from '../../platform/moves';
import { findings, findingStatusEvents, type FindingRow } from '../../schema/findings';
import { retests } from '../../schema/remediation';
import { users } from '../../schema/users';

/** Leaves the version alone: it guards the text, and an engineer who is writing must not be refused over this. */
export async function track(
  work: Work,
  finding: FindingRow,
  changes: Partial<FindingRow>,
  action: string,
): Promise<FindingRow> {
  await work.db.update(findings).set(changes).where(eq(findings.id, finding.id));
  await work.record(`finding.${action}`, finding, Object.keys(changes));
  return { ...finding, ...changes };
}

/** Every change of status goes through here, since insights are counted from these events. */
export async function setStatus(
  work: Work,
  finding: FindingRow,
  status: FindingStatus,
  { action, note = '', acceptedUntil = null }: { action: string; note?: string; acceptedUntil?: string | null },
): Promise<FindingRow> {
  const { id: findingId, customerId } = finding;
  if (status !== finding.status) {
    await work.db
      .insert(findingStatusEvents)
      .values({ findingId, customerId, status, note, createdById: userIdOf(work.actor), createdAt: work.now });
  }
  return track(work, finding, { status, acceptedUntil }, action);
}

/** Locks a finding for a move, refusing with 404, 403 or 409 in that order. */
export async function lockFindingFor(work: Work, id: string, move: FindingMove): Promise<FindingRow> {
  await loadFindingAsInsider(work, id);
  const finding = await findingScope.lock(work, id);
  nextState(findingLifecycle, move, finding.status, work.actor);
  if (!finding.publishedAt && RETEST_MOVES.includes(move))
    throw conflict('This finding has not been published, so it cannot be retested.');
  return finding;
}

export async function assignFinding(
  work: Work,
  id: string,
  { assigneeId }: { assigneeId: string | null },
): Promise<FindingRow> {
  const finding = await lockFindingFor(work, id, 'assign');
  if (assigneeId === finding.assigneeId) return finding;
  const { actor } = work;
  if (assigneeId) {
    const isColleague = actor.accountType === 'customer' && eq(users.customerId, actor.companyId);
    if (
      !(await work.db.$count(users, allOf(eq(users.id, assigneeId), participantsOf(finding, actor.today), isColleague)))
    )
      throw invalid({ assigneeId: `Choose ${isColleague ? 'a colleague' : 'someone'} who can see this finding.` });
    await raiseAlert(work, finding, 'assigned', { personally: [assigneeId] });
  }
  return track(work, finding, { assigneeId }, 'assigned');
}

export async function acceptRisk(work: Work, id: string, { reason }: { reason: string }): Promise<FindingRow> {
  const finding = await lockFindingFor(work, id, 'accept');
  const acceptedUntil = addDays(work.actor.today, (await loadFirm(work.db)).settings.riskAcceptanceDays);
  await raiseAlert(work, finding, 'accepted');
  return setStatus(work, finding, 'accepted', { action: 'accepted', note: reason, acceptedUntil });
}

export async function markWrong(work: Work, id: string, { reason }: { reason: string }): Promise<FindingRow> {
  const finding = await lockFindingFor(work, id, 'markWrong');
  const waiting = allOf(eq(retests.findingId, id), eq(retests.status, 'waiting'));
  await work.db.update(retests).set({ status: 'cancelled', secret: null }).where(waiting);
  return setStatus(work, finding, 'false-positive', { action: 'marked-wrong', note: reason });
}

/** One that had been fixed is fixed again. Any other is open: its acceptance or its retest is gone. */
export async function restoreFinding(work: Work, id: string): Promise<FindingRow> {
  const finding = await lockFindingFor(work, id, 'restore');
  const [before] = await work.db
    .select()
    .from(findingStatusEvents)
    .where(allOf(eq(findingStatusEvents.findingId, id), ne(findingStatusEvents.status, 'false-positive')))
    .orderBy(desc(findingStatusEvents.sequence))
    .limit(1);
  return setStatus(work, finding, before?.status === 'fixed' ? 'fixed' : 'open', { action: 'restored' });
}
