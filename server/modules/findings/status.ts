import { desc, eq, ne, type SQL } from 'drizzle-orm';
import { addDays, formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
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
import { findingStatusEvents, type FindingRow } from '../../schema/findings';
import { retests } from '../../schema/remediation';
import { users } from '../../schema/users';
import { findingResource } from './resource';
import { retestResource } from './retest-resource';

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
  return findingResource.save(work, finding, { status, acceptedUntil }, action);
}

/** For a finding that turns out to be still there. An acceptance of its risk stands until its day. */
export function reopen(work: Work, finding: FindingRow, action: string): Promise<FindingRow> {
  const { acceptedUntil } = finding;
  if (!acceptedUntil || acceptedUntil <= work.actor.today) return setStatus(work, finding, 'open', { action });
  const note = t('It is not fixed. The earlier acceptance stands until {acceptedUntil}.', {
    acceptedUntil: formatDate(acceptedUntil),
  });
  return setStatus(work, finding, 'accepted', { action, note, acceptedUntil });
}

/** Locks a finding for a move, refusing with 404, 403 or 409 in that order. */
export async function lockFindingFor(work: Work, id: string, move: FindingMove): Promise<FindingRow> {
  await loadFindingAsInsider(work, id);
  const finding = await findingScope.lock(work, id);
  nextState(findingLifecycle, move, finding.status, work.actor);
  if (!finding.publishedAt && RETEST_MOVES.includes(move))
    throw conflict(t('This finding has not been published, so it cannot be retested.'));
  return finding;
}

export async function assignFinding(
  work: Work,
  id: string,
  { assigneeId }: { assigneeId: string | null },
): Promise<FindingRow> {
  const finding = await lockFindingFor(work, id, 'assign');
  const { actor } = work;
  if (assigneeId) {
    const isColleague = actor.accountType === 'customer' && eq(users.customerId, actor.companyId);
    if (
      !(await work.db.$count(users, allOf(eq(users.id, assigneeId), participantsOf(finding, actor.today), isColleague)))
    )
      throw invalid({
        assigneeId: isColleague
          ? t('Choose a colleague who can see this finding.')
          : t('Choose someone who can see this finding.'),
      });
  }
  if (assigneeId === finding.assigneeId) return finding;
  if (assigneeId) await raiseAlert(work, finding, 'assigned', { personally: [assigneeId] });
  return findingResource.save(work, finding, { assigneeId }, 'assigned');
}

export async function handOverFindings(work: Work, held: SQL, assigneeId: string | null): Promise<void> {
  await findingResource.saveAll(work, held, { assigneeId }, 'handed-over');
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
  await retestResource.saveAll(work, waiting, { status: 'cancelled', secret: null }, 'cancelled');
  return setStatus(work, finding, 'false-positive', {
    action: 'marked-wrong',
    note: reason,
    acceptedUntil: finding.acceptedUntil,
  });
}

/** One that had been fixed is fixed again. A retest that was waiting is gone. */
export async function restoreFinding(work: Work, id: string): Promise<FindingRow> {
  const finding = await lockFindingFor(work, id, 'restore');
  const [before] = await work.db
    .select()
    .from(findingStatusEvents)
    .where(allOf(eq(findingStatusEvents.findingId, id), ne(findingStatusEvents.status, 'false-positive')))
    .orderBy(desc(findingStatusEvents.sequence))
    .limit(1);
  return before?.status === 'fixed'
    ? setStatus(work, finding, 'fixed', { action: 'restored' })
    : reopen(work, finding, 'restored');
}
