import { eq, inArray, isNotNull, lt, sql, type SQL } from 'drizzle-orm';
import { addDays } from '@contract/dates';
import { FIXERS } from '@contract/lifecycles/findings';
import { imageIdsIn } from '@contract/markdown';
import { Retest, type RetestRequest, type RetestResult } from '@contract/schemas/remediation';
import { raiseAlert } from '../../access/alerts';
import { requireOwnImages } from '../../access/files';
import { findingReference, publishedValue } from '../../access/findings';
import { loadFirm } from '../../access/firm';
import { engineersOf, withAccessOn } from '../../access/people';
import { retestScope } from '../../access/remediation';
import { isEngineerOn } from '../../access/standing';
import { userIdOf } from '../../platform/actor';
import type { Work } from '../../platform/context';
import { allOf, inBatches, referenceTo } from '../../platform/database/sql';
import { conflict, forbidden, invalid, notFound } from '../../platform/errors';
import { defineResource } from '../../platform/resource/resource';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { findingLocations, type FindingRow } from '../../schema/findings';
import { projects } from '../../schema/projects';
import { retests, type RetestRow } from '../../schema/remediation';
import { users } from '../../schema/users';
import { lockFindingFor, setStatus } from './status';

export const isWaiting = eq(retests.status, 'waiting');

export const retestResource = defineResource({
  name: 'retest',
  plural: 'retests',
  scope: retestScope,
  readers: FIXERS,
  computed: (actor) => ({
    finding: findingReference(actor, retests.findingId),
    severity: publishedValue('severity', retests.findingId),
    project: referenceTo(projects, retests.projectId),
    customer: referenceTo(customers, retests.customerId),
    requestedBy: referenceTo(users, retests.requestedById),
    engineer: referenceTo(users, retests.engineerId),
    overdue: allOf(isWaiting, lt(retests.dueOn, actor.today)),
    hasCredentials: allOf(isNotNull(retests.secret)),
    isEngineer: isEngineerOn(actor, retests.projectId),
  }),
  views: [Retest],
  search: ['finding', 'project', 'customer'],
  filters: ['status', 'findingId', 'projectId', 'engineerId', 'overdue'],
  sort: ['dueOn', 'finding', 'severity', 'engineer', 'status'],
  can: ({ status, isEngineer, hasCredentials }, actor) => [
    ...(status === 'waiting' && actor.accountType === 'staff' ? ['assign'] : []),
    ...(isEngineer && hasCredentials ? ['reveal'] : []),
  ],
});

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
  return setStatus(work, finding, 'retest-requested', { action: 'retest-requested' });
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
  if (named.size === 0 && !input.result) throw invalid({ result: 'Say what is fixed and what is still open.' });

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
    throw conflict('This finding is in the state “fixed”, so it cannot be fixed again.');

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
  return setStatus(work, finding, status, { action: 'retested' });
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
    throw conflict(`This retest is in the state “${retest.status}”, so it cannot be assigned.`);
  if (assigneeId === retest.engineerId) return retest;
  if (assigneeId) {
    const { today } = work.actor;
    if (
      !(await work.db.$count(users, allOf(eq(users.id, assigneeId), engineersOf(retest, today), withAccessOn(today))))
    )
      throw invalid({ assigneeId: "Choose one of the project's engineers." });
    await raiseAlert(work, finding, 'retest-assigned', { personally: [assigneeId] });
  }
  return retestResource.save(work, retest, { engineerId: assigneeId }, 'assigned');
}

export async function handOverRetests(work: Work, held: SQL, engineerId: string | null): Promise<void> {
  for (const retest of await work.db.select().from(retests).where(held))
    await retestResource.save(work, retest, { engineerId }, 'handed-over');
}

/** The view is in the audit log before the secret leaves. */
export async function revealCredentials(work: Work, id: string): Promise<string> {
  const retest = await retestScope.load(work, id);
  if (!(await work.db.$count(retests, allOf(eq(retests.id, id), isEngineerOn(work.actor, retests.projectId)))))
    throw forbidden("Only the project's engineers can read test credentials.");
  if (!retest.secret) throw conflict('This retest holds no credentials. They are erased when its result is recorded.');
  await work.record('retest.viewed', retest);
  return work.runtime.secrets.decrypt(retest.secret);
}
