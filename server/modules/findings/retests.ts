import { eq, inArray, sql, type SQL } from 'drizzle-orm';
import { addDays } from '@contract/dates';
import { t } from '@contract/i18n';
import { imageIdsIn } from '@contract/markdown';
import type { Reference } from '@contract/schemas/common';
import type { RetestRequest, RetestResult } from '@contract/schemas/remediation';
import { valueWord } from '@contract/words/values';
import { raiseAlert } from '../../access/alerts';
import { requireOwnImages } from '../../access/files';
import { loadFirm } from '../../access/firm';
import { engineersOf, withAccessOn } from '../../access/people';
import { retestScope } from '../../access/remediation';
import { isEngineerOn } from '../../access/standing';
import { userIdOf } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { allOf, inBatches } from '../../platform/database/sql';
import { conflict, forbidden, invalid, notFound } from '../../platform/errors';
import { assets } from '../../schema/assets';
import { findingLocations, type FindingRow } from '../../schema/findings';
import { retests, type RetestRow } from '../../schema/remediation';
import { users } from '../../schema/users';
import { isWaiting, retestResource } from './retest-resource';
import { lockFindingFor, reopen, setStatus } from './status';

const ownerOf = ({ id, projectId, customerId }: FindingRow) => ({ findingId: id, projectId, customerId });

export async function requestRetest(work: Work, id: string, { note, credentials }: RetestRequest): Promise<FindingRow> {
  const finding = await lockFindingFor(work, id, 'requestRetest');
  const dueOn = addDays(work.actor.today, (await loadFirm(work.db)).settings.retestDays);
  const secret = credentials.trim() ? work.runtime.secrets.encrypt(credentials) : null;
  await retestResource.insert(
    work,
    { ...ownerOf(finding), note, secret, dueOn, requestedById: userIdOf(work.actor) },
    'requested',
  );
  await raiseAlert(work, finding, 'retest-requested');
  return setStatus(work, finding, 'retest-requested', {
    action: 'retest-requested',
    acceptedUntil: finding.acceptedUntil,
  });
}

/** Sets the status of the published locations that were retested, and says whether any location is still open. */
async function retestLocations(
  { db }: Work,
  findingId: string,
  input: RetestResult,
): Promise<{ tested: RetestRow['locations']; isFixed: boolean }> {
  const { id, place, status, assetId, published, sequence } = findingLocations;
  const stored = await db
    .select({ id, status, name: sql<string>`trim(${assets.name} || ' ' || ${place})` })
    .from(findingLocations)
    .innerJoin(assets, eq(assets.id, assetId))
    .where(allOf(eq(findingLocations.findingId, findingId), eq(published, true)))
    .orderBy(sequence);
  const named = new Map(input.locations.map((location) => [location.id, location]));
  if (stored.filter((row) => named.has(row.id)).length < named.size) throw notFound('location');
  if (named.size === 0 && !input.result) throw invalid({ result: t('Say what is fixed and what is still open.') });

  const tested = stored.flatMap((row) => {
    const { result = input.result, evidence = '' } = named.get(row.id) ?? {};
    return result ? [{ id: row.id, name: row.name, result, evidence }] : [];
  });
  for (const result of ['fixed', 'open'] as const) {
    const ids = tested.filter((each) => each.result === result).map((each) => each.id);
    await inBatches(ids, (batch) => db.update(findingLocations).set({ status: result }).where(inArray(id, batch)));
  }
  const results = new Map(tested.map((each) => [each.id, each.result]));
  const allFixed = stored.every((row) => (results.get(row.id) ?? row.status) === 'fixed');
  return { tested, isFixed: stored.length > 0 ? allFixed : input.result === 'fixed' };
}

/** Answers the waiting request, if there is one. The finding is fixed once all its locations are. */
export async function recordRetest(work: Work, id: string, input: RetestResult): Promise<FindingRow> {
  const finding = await lockFindingFor(work, id, 'recordRetest');
  const evidence = [input, ...input.locations].map((each) => each.evidence).join('\n\n');
  await requireOwnImages(work, finding.projectId, { evidence }, ['evidence']);
  const { tested, isFixed } = await retestLocations(work, id, input);
  if (isFixed && finding.status === 'fixed')
    throw conflict(t('This finding is in the state “fixed”, so it cannot be fixed again.'));

  const status = isFixed ? 'fixed' : 'open';
  const outcome = {
    status,
    evidence: input.evidence,
    locations: tested,
    imageIds: imageIdsIn(evidence),
    engineerId: work.actor.userId,
    recordedAt: work.now,
    secret: null,
  } as const;
  const [waiting] = await work.db
    .select()
    .from(retests)
    .where(allOf(eq(retests.findingId, id), isWaiting));
  if (waiting) await retestResource.save(work, waiting, outcome, 'recorded');
  else await retestResource.insert(work, { ...ownerOf(finding), ...outcome, dueOn: work.actor.today }, 'recorded');
  await raiseAlert(work, finding, 'retested', { personally: [waiting?.requestedById ?? null] });
  return isFixed ? setStatus(work, finding, 'fixed', { action: 'retested' }) : reopen(work, finding, 'retested');
}

/** Those who can be given this retest. */
export function retestersOf({ db, actor: { today } }: Context, retest: RetestRow): Promise<Reference[]> {
  return db
    .select({ id: users.id, name: users.name })
    .from(users)
    .where(allOf(engineersOf(retest, today), withAccessOn(today)))
    .orderBy(users.name);
}

export async function assignRetest(
  work: Work,
  id: string,
  { assigneeId }: { assigneeId: string | null },
): Promise<RetestRow> {
  // The finding first, as when a result is recorded.
  const finding = await lockFindingFor(work, (await retestScope.load(work, id)).findingId, 'assign');
  const retest = await retestScope.lock(work, id);
  if (retest.status !== 'waiting')
    throw conflict(
      t('This retest is in the state “{status}”, so it cannot be assigned.', { status: valueWord(retest.status) }),
    );
  if (assigneeId && !(await retestersOf(work, retest)).some((engineer) => engineer.id === assigneeId))
    throw invalid({ assigneeId: t("Choose one of the project's engineers.") });
  if (assigneeId === retest.engineerId) return retest;
  if (assigneeId) await raiseAlert(work, finding, 'retest-assigned', { personally: [assigneeId] });
  return retestResource.save(work, retest, { engineerId: assigneeId }, 'assigned');
}

export async function handOverRetests(work: Work, held: SQL, engineerId: string | null): Promise<void> {
  await retestResource.saveAll(work, held, { engineerId }, 'handed-over');
}

/** The view is in the audit log before the secret leaves. */
export async function revealCredentials(work: Work, id: string): Promise<string> {
  const retest = await retestScope.load(work, id);
  if (!(await work.db.$count(retests, allOf(eq(retests.id, id), isEngineerOn(work.actor, retests.projectId)))))
    throw forbidden(t("Only the project's engineers can read test credentials."));
  if (!retest.secret)
    throw conflict(t('This retest holds no credentials. They are erased when its result is recorded.'));
  await work.record('retest.viewed', retest);
  return work.runtime.secrets.decrypt(retest.secret);
}
