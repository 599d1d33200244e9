import { eq } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { RecordedAnswer } from '@contract/schemas/catalog';
import { projectScope } from '../../access/projects';
import type { Work } from '../../platform/context';
import { allOf, inBatches } from '../../platform/database/sql';
import { invalid, notFound } from '../../platform/errors';
import { projectAssets, projectGrants, projects, projectServices, type ProjectRow } from '../../schema/projects';
import type { UserRow } from '../../schema/users';
import { projectResource } from './resource';

const partOf = ({ id, customerId }: ProjectRow): { projectId: string; customerId: string } => ({
  projectId: id,
  customerId,
});

/** Two projects of one service would otherwise be told apart by nothing. */
async function unusedName({ db }: Work, customerId: string, wanted: string): Promise<string> {
  const taken = new Set(
    (await db.select({ name: projects.name }).from(projects).where(eq(projects.customerId, customerId))).map(
      ({ name }) => name,
    ),
  );
  let name = wanted;
  for (let count = 2; taken.has(name); count += 1) name = `${wanted} ${count}`;
  return name;
}

export async function createProject(
  work: Work,
  { customerId, name, type }: { customerId: string; name: string; type?: string },
  services: { serviceId: string; answers: RecordedAnswer[] }[],
): Promise<ProjectRow> {
  const project = await projectResource.insert(work, {
    customerId,
    type,
    name: await unusedName(work, customerId, name),
  });
  const tested = services.map((service, position) => ({ ...partOf(project), ...service, position }));
  if (tested.length > 0) await work.db.insert(projectServices).values(tested);
  return project;
}

export async function addTargets(work: Work, project: ProjectRow, assetIds: string[]): Promise<void> {
  await inBatches(assetIds, (batch) =>
    work.db
      .insert(projectAssets)
      .values(batch.map((assetId) => ({ ...partOf(project), assetId })))
      .onConflictDoNothing(),
  );
  await work.record('project.scope-widened', project);
}

export async function removeTarget(work: Work, projectId: string, assetId: string): Promise<void> {
  const project = await projectScope.lock(work, projectId);
  const removed = await work.db
    .delete(projectAssets)
    .where(allOf(eq(projectAssets.projectId, projectId), eq(projectAssets.assetId, assetId)))
    .returning();
  if (removed.length === 0) throw notFound('asset');
  await work.record('project.scope-narrowed', project);
}

export async function grantProjects(work: Work, user: UserRow, projectIds: string[]): Promise<void> {
  if (projectIds.length === 0) return;
  const granted = await projectScope.loadAll(work, projectIds);
  if (granted.some((project) => project.customerId !== user.customerId)) {
    throw invalid({ projectIds: t("Choose projects of this user's own company.") });
  }
  await work.db
    .insert(projectGrants)
    .values(granted.map((project) => ({ ...partOf(project), userId: user.id })))
    .onConflictDoNothing();
  await work.record('user.projects-granted', user);
}

/** Puts another asset in each scope that holds this one. */
export async function moveTargets(work: Work, fromAssetId: string, toAssetId: string): Promise<void> {
  for (const { projectId } of await work.db
    .select()
    .from(projectAssets)
    .where(eq(projectAssets.assetId, fromAssetId))) {
    await addTargets(work, await projectScope.load(work, projectId), [toAssetId]);
  }
}
