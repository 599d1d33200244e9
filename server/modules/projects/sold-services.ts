import { eq } from 'drizzle-orm';
import type { RecordedAnswer } from '@contract/schemas/catalogue';
import type { Work } from '../../platform/context';
import { projectServices, type ProjectRow } from '../../schema/projects';

/** Gives a project the answers of a later sale. They replace those for the same service, and other services stay. */
export async function recordSoldServices(
  work: Work,
  project: ProjectRow,
  sold: { serviceId: string; answers: RecordedAnswer[] }[],
): Promise<void> {
  const earlier = await work.db.delete(projectServices).where(eq(projectServices.projectId, project.id)).returning();
  const kept = earlier
    .filter(({ serviceId }) => !sold.some((service) => service.serviceId === serviceId))
    .toSorted((a, b) => a.position - b.position);
  const owner = { projectId: project.id, customerId: project.customerId };
  await work.db
    .insert(projectServices)
    .values([...kept, ...sold].map((service, position) => ({ ...service, ...owner, position })));
  await work.record('project.updated', project, ['services']);
}
