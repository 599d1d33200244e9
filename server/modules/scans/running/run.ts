import { lookup } from 'node:dns/promises';
import { desc, eq, isNull, lte } from 'drizzle-orm';
import { hostOf, rangeOf } from '@contract/addresses';
import { dateIn } from '@contract/dates';
import { t } from '@contract/i18n';
import { SCAN_PROFILE_LABELS } from '@contract/lifecycles/scans';
import type { RunRequest } from '@contract/schemas/scans';
import { hasAccess, loadActor } from '../../../access/actors';
import { loadFirm } from '../../../access/firm';
import { assetScope } from '../../../access/assets';
import { teamProjectScope } from '../../../access/projects';
import { userScope } from '../../../access/users';
import type { Config } from '../../../platform/config';
import { systemContext, type Context, type Work } from '../../../platform/context';
import { allOf, among } from '../../../platform/database/sql';
import { conflict, invalid, messageOf } from '../../../platform/errors';
import { keepWithRow } from '../../../platform/files';
import type { Job, Routine } from '../../../platform/jobs/job';
import { assessments, authorizations } from '../../../schema/assessments';
import { assets } from '../../../schema/assets';
import { projectAssets, projects } from '../../../schema/projects';
import { scans, type ScanRow } from '../../../schema/scans';
import { advanceScan, failScan } from '../commands';
import { scanResource } from '../resources';
import { decideRun, type RunFacts } from './decide';
import { findNmap, runNmap } from './nmap';

const WATCH_MS = 1000;

export const canRunScans = ({ scanRanges }: Config): boolean => scanRanges.length > 0 && findNmap() !== undefined;

async function factsOf({ db, runtime, actor }: Context, projectId: string): Promise<Omit<RunFacts, 'targets'>> {
  const isUnderWay = allOf(
    eq(assessments.projectId, projectId),
    eq(assessments.stage, 'testing'),
    isNull(assessments.heldAt),
  );
  const signed = await db
    .selectDistinctOn([authorizations.assessmentId])
    .from(authorizations)
    .where(among(authorizations.assessmentId, assessments.id, isUnderWay))
    .orderBy(authorizations.assessmentId, desc(authorizations.sequence));
  const scope = await db
    .select({ address: assets.address })
    .from(assets)
    .where(among(assets.id, projectAssets.assetId, eq(projectAssets.projectId, projectId)));
  return {
    allowedRanges: runtime.config.scanRanges,
    hasNmap: findNmap() !== undefined,
    day: actor.today,
    authorizations: signed.map((each) => ({ ...each, addresses: each.scope.map(({ address }) => address) })),
    scope: scope.map(({ address }) => address),
  };
}

/** A request is judged now for its day, and again when it runs. */
export async function requestRun(work: Work, projectId: string, { runAt, ...run }: RunRequest): Promise<ScanRow> {
  const { customerId } = await teamProjectScope.load(work, projectId);
  const at = runAt ? new Date(runAt).toISOString() : work.now;
  if (at < work.now)
    throw invalid({ runAt: t('Choose a time that is still to come, or leave it empty to start now.') });
  const targets = await assetScope.loadAll(work, run.assetIds);
  const decision = decideRun({
    ...(await factsOf(work, projectId)),
    day: dateIn((await loadFirm(work.db)).timeZone, at),
    targets,
  });
  if ('refusal' in decision) throw conflict(decision.refusal);
  const values = {
    projectId,
    customerId,
    run,
    runAt: at,
    name: `Nmap: ${SCAN_PROFILE_LABELS[run.profile]}`,
    createdById: work.actor.userId,
  };
  return scanResource.insert(work, values, runAt ? 'scheduled' : 'due');
}

/** A name is looked up once, and it is those addresses that are judged and scanned. */
async function resolve({ address }: { address: string }): Promise<RunFacts['targets'][number]> {
  if (rangeOf(address)) return { address };
  const found = await lookup(hostOf(address), { all: true }).catch(() => []);
  const ipv4 = found.filter(({ family }) => family === 4);
  return { address, resolved: (ipv4.length > 0 ? ipv4 : found).map((each) => each.address) };
}

async function judge(
  context: Context,
  scan: ScanRow,
  targets: RunFacts['targets'],
): Promise<ReturnType<typeof decideRun>> {
  if (!(await context.db.$count(scans, allOf(eq(scans.id, scan.id), eq(scans.status, 'running')))))
    return { refusal: t('It was cancelled.') };
  const requester = await loadActor(context, scan.createdById);
  const isOnTeam = await context.db.$count(
    projects,
    allOf(eq(projects.id, scan.projectId), teamProjectScope.where(requester)),
  );
  if (!isOnTeam || !hasAccess(await userScope.load(context, scan.createdById), context.actor.today))
    return { refusal: t('{requester} no longer works on this project.', { requester: requester.name }) };
  return decideRun({ ...(await factsOf(context, scan.projectId)), targets });
}

async function perform(context: Context, scan: ScanRow, run: NonNullable<ScanRow['run']>): Promise<void> {
  const { runtime } = context;
  const named = await assetScope.loadAll(context, run.assetIds);
  const first = await judge(context, scan, named);
  const targets = 'refusal' in first ? [] : await Promise.all(named.map(resolve));
  const decision = 'refusal' in first ? first : await judge(context, scan, targets);
  if ('refusal' in decision) throw new Error(decision.refusal);

  // A stop, a hold or the end of the window ends nmap within a second.
  const stop = new AbortController();
  const watch = setInterval(() => {
    systemContext(runtime)
      .then((now) => judge(now, scan, targets))
      .then(
        (again) => 'refusal' in again && stop.abort(new Error(again.refusal)),
        (error: unknown) => stop.abort(error),
      );
  }, WATCH_MS);
  const names = Object.fromEntries(
    targets.flatMap(({ address, resolved = [] }) => resolved.map((each) => [each, hostOf(address)])),
  );
  try {
    await runtime.files.withScratch(async (folder) => {
      const path = await runNmap(run.profile, decision.addresses, folder, stop.signal);
      await keepWithRow(runtime.files, path, (file) =>
        context.transact((work) =>
          advanceScan(work, scan.id, { ...file, status: 'running', run: { ...run, names } }, 'ran'),
        ),
      );
    });
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    clearInterval(watch);
  }
}

/** A run that fails is not tried again: a customer should never be scanned more often than someone asked. */
export const runScan: Job = {
  name: 'run-scan',
  lane: 'scanner',
  on: ['scan.due'],
  async run(context, { id }) {
    const [before] = await context.db.select().from(scans).where(eq(scans.id, id));
    if (!before?.run || before.storageKey) return;
    if (before.status === 'running')
      return failScan(context, id, { error: t('The portal was restarted while this scan ran. Run it again.') });
    const scan = await context.transact((work) => advanceScan(work, id, { status: 'running' }));
    if (scan)
      await perform(context, scan, before.run).catch((error: unknown) =>
        failScan(context, id, { error: t('The scan was stopped. {reason}', { reason: messageOf(error) }) }),
      );
  },
};

export const startDueScans: Routine = {
  name: 'start-due-scans',
  run: (context) =>
    context.transact(async (work) => {
      for (const scan of await work.db
        .select()
        .from(scans)
        .where(allOf(eq(scans.status, 'queued'), lte(scans.runAt, work.now))))
        await work.record('scan.due', scan);
    }),
};
