import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { eq, sql } from 'drizzle-orm';
import { locationOf, parseTarget, splitTargets } from '@contract/addresses';
import type { CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { uploadUrl } from '@contract/markdown';
import { customerScope } from '../../access/companies';
import { loadFirm, type Firm } from '../../access/firm';
import { addPastSections, assessmentResource } from '../../modules/assessments';
import { ensureAssets } from '../../modules/assets';
import { customerResource } from '../../modules/customers';
import { addPastFindings, noonOf, rate, type PastFinding } from '../../modules/findings';
import {
  mapTexts,
  MOVED_FILE,
  type MovedAssessment,
  type MovedFinding,
  type MovedProject,
} from '../../modules/imports';
import { addTargets, projectResource } from '../../modules/projects';
import { uploadResource } from '../../modules/uploads';
import type { Context, Work } from '../../platform/context';
import { allOf, lockName, theRow } from '../../platform/database/sql';
import type { StoredFile } from '../../platform/files';
import type { AssessmentRow } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers, vendors } from '../../schema/companies';
import { projects, type ProjectRow } from '../../schema/projects';
import { fingerprintOf, inFirmFields, noteMade, severityOf, type Arrival } from './arrival';
import { withLocations, type Place } from './locations';

type Upload = StoredFile & { id: string; name: string; contentType: string };

const customerNameOf = ({ customerName, name }: MovedProject): string => customerName || name;

/** Only a direct customer is taken by its name. A partner's must be chosen, since others would read the results. */
async function knownCustomer(
  { db, actor }: Context,
  { row }: Arrival,
  project: MovedProject,
): Promise<string | undefined> {
  if (row.customerId) return row.customerId;
  const named = sql`fold(${customers.name}) = fold(${customerNameOf(project)})`;
  const [namesake] = await db
    .select({ id: customers.id })
    .from(customers)
    .innerJoin(vendors, eq(vendors.id, customers.vendorId))
    .where(allOf(named, eq(vendors.isHouse, true), customerScope.where(actor)))
    .orderBy(customers.createdAt);
  return namesake?.id;
}

async function addCustomer(work: Work, arrival: Arrival, project: MovedProject): Promise<string> {
  const house = theRow(await work.db.select().from(vendors).where(eq(vendors.isHouse, true)));
  const { id } = await customerResource.insert(
    work,
    { name: customerNameOf(project), vendorId: house.id, status: 'live' },
    'imported',
  );
  await noteMade(work, arrival, 'customers', [id]);
  return id;
}

async function pastOf(
  work: Work,
  arrival: Arrival,
  finding: MovedFinding,
  day: CalendarDate,
  firm: Firm,
): Promise<PastFinding> {
  const { title, category, description, impact, evidence, remediation, references, cvssVector, status } = finding;
  const [cwe, ...otherCwes] = finding.cwes;
  const severity = severityOf(arrival, finding);
  const publishedOn = [finding.publishedOn ?? day, work.actor.today].toSorted()[0] as CalendarDate;
  const fixedOn = status === 'fixed' && finding.fixedOn && finding.fixedOn >= publishedOn ? finding.fixedOn : undefined;
  const severityReason = finding.severityReason || t('As it was first reported.');
  return {
    text: {
      ...{ title, category, description, impact, evidence, remediation, references, cwe, otherCwes },
      ...rate({ severity: severity ?? 'info', cvssVector, severityReason }),
      internalNotes: [finding.internalNotes, !severity && t('It was imported without a rating.')]
        .filter(Boolean)
        .join('\n\n'),
      custom: await inFirmFields(work, arrival, finding.custom),
    },
    ...{ status, publishedOn, reference: finding.reference || undefined },
    ...{ publishedAt: noonOf(work, firm, publishedOn), fixedAt: fixedOn && noonOf(work, firm, fixedOn) },
  };
}

async function addAssessment(
  work: Work,
  project: ProjectRow,
  moved: MovedAssessment,
  number: number,
  firm: Firm,
): Promise<AssessmentRow> {
  const { name, executiveSummary, scope, methodology, limitations } = moved;
  const [startsOn, endsOn = startsOn] = [moved.startsOn, moved.endsOn].filter((day) => day !== undefined).toSorted();
  return assessmentResource.insert(
    work,
    {
      ...{ projectId: project.id, customerId: project.customerId, number, name, stage: 'closed', startsOn, endsOn },
      ...{ executiveSummary, scope, methodology, limitations, deliveredAt: endsOn && noonOf(work, firm, endsOn) },
    },
    'imported',
  );
}

const placesOf = ({ places, locations }: MovedFinding): Place[] => [
  ...places.flatMap((typed) => locationOf(typed) ?? []),
  ...locations.map(({ place, ...target }) => ({ place, target })),
];

async function addAssets(work: Work, arrival: Arrival, project: ProjectRow, moved: MovedProject): Promise<void> {
  const listed = moved.targets
    .flatMap(splitTargets)
    .flatMap((typed) => (/[.:]/.test(typed) && parseTarget(typed)) || []);
  const found = moved.assessments.flatMap((each) => each.findings.flatMap(placesOf)).map(({ target }) => target);
  const ofCustomer = eq(assets.customerId, project.customerId);
  const known = new Map(
    (await work.db.select({ id: assets.id, retired: assets.retired }).from(assets).where(ofCustomer)).map((each) => [
      each.id,
      each,
    ]),
  );
  const ids = new Set((await ensureAssets(work, project.customerId, [...listed, ...found])).values());
  await noteMade(
    work,
    arrival,
    'assets',
    [...ids].filter((id) => !known.has(id)),
  );
  if (ids.size > 0)
    await addTargets(
      work,
      project,
      [...ids].filter((id) => !known.get(id)?.retired),
    );
}

async function addAll(
  work: Work,
  arrival: Arrival,
  project: ProjectRow,
  moved: MovedProject,
  uploads: Map<string, Upload>,
): Promise<void> {
  const firm = await loadFirm(work.db);
  const owner = { customerId: project.customerId, projectId: project.id };
  const unplaced = new Map(uploads);
  await addAssets(work, arrival, project, moved);
  for (const [index, original] of moved.assessments.entries()) {
    const round = mapTexts(original, (text) =>
      text.replace(MOVED_FILE, (all, key: string) => (uploads.has(key) ? uploadUrl(uploads.get(key)?.id ?? '') : all)),
    );
    const assessment = await addAssessment(work, project, round, index + 1, firm);
    for (const [, key = ''] of JSON.stringify(original).matchAll(MOVED_FILE)) {
      const upload = unplaced.get(key);
      if (!upload || !unplaced.delete(key)) continue;
      const values = {
        ...upload,
        ...owner,
        assessmentId: assessment.id,
        shared: false,
        createdById: work.actor.userId,
      };
      await uploadResource.insert(work, values, 'imported');
    }
    await addPastSections(work, assessment, round.sections);
    const pasts: (PastFinding & { places: Place[] })[] = [];
    for (const finding of round.findings) {
      const past = await pastOf(work, arrival, finding, assessment.endsOn ?? work.actor.today, firm);
      pasts.push({ ...past, places: placesOf(finding) });
    }
    await addPastFindings(work, assessment, await withLocations(work, project.customerId, pasts), firm);
  }
}

/** All of a project or none of it, closed and at its own dates. Nobody is alerted. */
export async function storeProject(arrival: Arrival, moved: MovedProject): Promise<{ skipped: number }> {
  const { context, row, files } = arrival;
  const importKey = fingerprintOf(row.format, moved.sourceId || [moved.name, moved.assessments[0]?.startsOn]);
  async function earlierIn(where: Context): Promise<ProjectRow | undefined> {
    const customerId = await knownCustomer(where, arrival, moved);
    if (!customerId) return undefined;
    return (
      await where.db
        .select()
        .from(projects)
        .where(allOf(eq(projects.customerId, customerId), eq(projects.importKey, importKey)))
    )[0];
  }
  const earlier = await earlierIn(context);
  if (earlier) return { skipped: Number(earlier.importId !== row.id) };

  const uploads = new Map<string, Upload>();
  for (const [, key = ''] of JSON.stringify(moved).matchAll(MOVED_FILE)) {
    const { path, name = '', contentType = '' } = files.get(key) ?? {};
    if (path && !uploads.has(key))
      uploads.set(key, {
        id: randomUUID(),
        name,
        contentType,
        ...(await context.runtime.files.keepBytes(await readFile(path))),
      });
  }
  const isStored = await context.transact(async (work) => {
    await lockName(work.db, 'imports');
    if (await earlierIn(work)) return false;
    const customerId = (await knownCustomer(work, arrival, moved)) ?? (await addCustomer(work, arrival, moved));
    const project = await projectResource.insert(
      work,
      { customerId, name: moved.name, importId: row.id, importKey },
      'imported',
    );
    await addAll(work, arrival, project, moved, uploads);
    return true;
  });
  if (!isStored) for (const { storageKey } of uploads.values()) await context.runtime.files.remove(storageKey);
  return { skipped: Number(!isStored) };
}
