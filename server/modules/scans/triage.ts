import { eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { scanLifecycle } from '@contract/lifecycles/scans';
import type { ObservationFilter, PortChange, RuleGroup, Selection } from '@contract/schemas/scans';
import { SEVERITIES_ASCENDING, type Severity } from '@contract/severity';
import { isOutsideTargets, scanScope } from '../../access/scans';
import type { Context, Work } from '../../platform/context';
import { allOf, among, anyOf, inBatches, NO_ROWS } from '../../platform/database/sql';
import { invalid, notFound } from '../../platform/errors';
import { nextState } from '../../platform/moves';
import { observations, scanSubjects, type ObservationRow, type ScanRow } from '../../schema/scans';
import { finishedScans } from './compare';
import { observationResource } from './resources';

const HOSTS_SHOWN = 3;
const MOST_PORT_CHANGES = 1000;

export const seenIn = (scanId: string): SQL => allOf(eq(observations.scanId, scanId), ne(observations.change, 'gone'));
export const goneIn = (scanId: string): SQL => allOf(eq(observations.scanId, scanId), eq(observations.change, 'gone'));

const isOutside = (scan: ScanRow): SQL =>
  among(
    observations.subject,
    scanSubjects.subject,
    allOf(eq(scanSubjects.scanId, scan.id), isOutsideTargets(scan.projectId)),
  );

function matching(scan: ScanRow, { q, severity, change, status, inScope }: ObservationFilter): SQL {
  if (scan.status !== 'done') return NO_ROWS;
  return allOf(
    seenIn(scan.id),
    q ? sql`strpos(${observations.searchText}, (select fold(${q}))) > 0` : false,
    severity && inArray(observations.severity, severity),
    change && inArray(observations.change, change),
    status && inArray(observations.status, status),
    inScope && inArray(sql`not ${isOutside(scan)}`, inScope),
  );
}

const countWhere = (condition: SQL): SQL<number> => sql`(count(*) filter (where ${condition}))::int`;

/** A page of a scan's rules, worst first. Hosts are gathered only for that page. */
export async function ruleGroups(
  { db }: Context,
  scan: ScanRow,
  filter: ObservationFilter,
  page: { offset: number; limit: number },
): Promise<{ count: number; rules: RuleGroup[] }> {
  const { ruleId, host, status } = observations;
  const rank = sql<number>`max(array_position(${`{${SEVERITIES_ASCENDING.join()}}`}::text[], ${observations.severity}))`;
  const groups = await db
    .select({ id: ruleId, rank, total: sql<number>`(count(*) over ())::int` })
    .from(observations)
    .where(matching(scan, filter))
    .groupBy(ruleId)
    .orderBy(sql`2 desc`, sql`count(*) desc`, ruleId)
    .offset(page.offset)
    .limit(page.limit);
  const counted = await db
    .select({
      id: ruleId,
      title: sql<string>`min(${observations.title} collate "C")`,
      observations: sql<number>`count(*)::int`,
      toTriage: countWhere(eq(status, 'new')),
      dismissed: countWhere(eq(status, 'dismissed')),
      newlySeen: countWhere(eq(observations.change, 'new')),
      outOfScope: countWhere(isOutside(scan)),
      hostCount: sql<number>`count(distinct nullif(${host}, ''))::int`,
      hosts: sql<
        string[]
      >`coalesce(to_jsonb((array_agg(distinct ${host}) filter (where ${host} <> ''))[1:${sql.raw(String(HOSTS_SHOWN))}]), '[]')`,
      findingId: sql<string | null>`min(${observations.findingId}::text)`,
    })
    .from(observations)
    .where(
      allOf(
        matching(scan, filter),
        inArray(
          ruleId,
          groups.map(({ id }) => id),
        ),
      ),
    )
    .groupBy(ruleId);
  const rules = groups.flatMap((group) =>
    counted
      .filter(({ id }) => id === group.id)
      .map((counts) => ({ ...counts, severity: SEVERITIES_ASCENDING[group.rank - 1] as Severity })),
  );
  return { count: groups[0]?.total ?? 0, rules };
}

/** A port has opened if all on it is new while its host was scanned before, and has closed if all on it is gone. */
export async function portChanges({ db }: Context, scan: ScanRow): Promise<PortChange[]> {
  const { host, port, protocol, change, subject } = observations;
  const scannedBefore = sql`${subject} in (select subject from scan_subjects join scans on scans.id = scan_id
    where ${finishedScans(scan, '<')})`;
  const rows = await db
    .select({
      host,
      port,
      protocol,
      service: sql<string>`max(${observations.service})`,
      change: sql<PortChange['change']>`case when bool_and(${change} = 'gone') then 'closed' else 'opened' end`,
    })
    .from(observations)
    .where(
      scan.status === 'done'
        ? allOf(eq(observations.scanId, scan.id), sql`${port} is not null`, scannedBefore)
        : NO_ROWS,
    )
    .groupBy(host, port, protocol)
    .having(sql`bool_and(${change} = 'gone') or bool_and(${change} = 'new')`)
    .orderBy(host, port)
    .limit(MOST_PORT_CHANGES);
  return rows as PortChange[];
}

/** Locks a finished scan and loads the observations that were picked in it. */
export async function lockSelection(
  work: Work,
  scanId: string,
  { observationIds, ruleIds, filter }: Selection,
): Promise<{ scan: ScanRow; picked: ObservationRow[] }> {
  const scan = await scanScope.lock(work, scanId);
  nextState(scanLifecycle, 'promote', scan.status, work.actor);
  if (observationIds.length + ruleIds.length === 0)
    throw invalid({ observationIds: t('Choose at least one observation.') });
  const isPicked = anyOf(
    inArray(observations.id, observationIds),
    allOf(inArray(observations.ruleId, ruleIds), matching(scan, filter)),
  );
  const picked = await work.db
    .select()
    .from(observations)
    .where(allOf(seenIn(scanId), isPicked))
    .orderBy(observations.host, observations.port, observations.place);
  const found = new Set(picked.map(({ id }) => id));
  if (!observationIds.every((id) => found.has(id))) throw notFound('observation');
  return { scan, picked };
}

/** Sets the status in every scan that has these observations, which is how it carries over. */
export async function setStatus(
  work: Work,
  scan: ScanRow,
  picked: ObservationRow[],
  changes: Pick<ObservationRow, 'status' | 'findingId'>,
): Promise<number> {
  await inBatches(picked, (batch) =>
    observationResource.touchMany(
      work.db,
      inArray(
        observations.id,
        batch.map(({ id }) => id),
      ),
      changes,
    ),
  );
  if (picked.length > 0)
    await work.record(`scan.observations-${changes.status === 'new' ? 'reopened' : changes.status}`, scan);
  return picked.length;
}

export async function dismiss(work: Work, scanId: string, selection: Selection): Promise<number> {
  const { scan, picked } = await lockSelection(work, scanId, selection);
  return setStatus(
    work,
    scan,
    picked.filter(({ status }) => status === 'new'),
    { status: 'dismissed', findingId: null },
  );
}

/** A finding that was made of them stays as it is. */
export async function undoTriage(work: Work, scanId: string, selection: Selection): Promise<number> {
  const { scan, picked } = await lockSelection(work, scanId, selection);
  return setStatus(
    work,
    scan,
    picked.filter(({ status }) => status !== 'new'),
    { status: 'new', findingId: null },
  );
}

/** For a finding that is about to be deleted. */
export async function returnToTriage({ db }: Work, findingId: string): Promise<void> {
  await observationResource.touchMany(db, eq(observations.findingId, findingId), { status: 'new', findingId: null });
}
