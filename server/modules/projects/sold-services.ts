import { eq, ne, not, sql } from 'drizzle-orm';
import type { RecordedAnswer } from '@contract/schemas/catalog';
import type { Work } from '../../platform/context';
import { allOf, among, jsonRows, lookUp, someRow } from '../../platform/database/sql';
import { services } from '../../schema/catalog';
import { projects, projectServices, type ProjectRow } from '../../schema/projects';
import { nextTermId, subscriptionLines as lines, subscriptions } from '../../schema/subscriptions';

const isLatestTerm = allOf(ne(subscriptions.status, 'cancelled'), sql`${nextTermId} is null`);
const isCurrentLine = allOf(
  eq(lines.projectId, projects.id),
  among(lines.subscriptionId, subscriptions.id, isLatestTerm),
);

/** For a row of `projects`: each line of its latest terms with its own answers, then its services that none of them sells. */
export const servicesTested = sql`(${jsonRows(
  lines,
  { id: lines.serviceId, name: lines.name, answers: lines.answers },
  isCurrentLine,
  sql`${lookUp(subscriptions.startsOn, subscriptions, eq(subscriptions.id, lines.subscriptionId))}, ${lines.position}`,
)} || ${jsonRows(
  projectServices,
  {
    id: projectServices.serviceId,
    name: lookUp(services.name, services, eq(services.id, projectServices.serviceId)),
    answers: projectServices.answers,
  },
  allOf(
    eq(projectServices.projectId, projects.id),
    not(someRow(lines, allOf(isCurrentLine, eq(lines.serviceId, projectServices.serviceId)))),
  ),
  projectServices.position,
)})`;

/** Adds the services of a later sale that the project does not have yet. */
export async function recordSoldServices(
  work: Work,
  project: ProjectRow,
  sold: { serviceId: string; answers: RecordedAnswer[] }[],
): Promise<void> {
  const earlier = await work.db.select().from(projectServices).where(eq(projectServices.projectId, project.id));
  const owner = { projectId: project.id, customerId: project.customerId };
  const added = sold
    .filter(({ serviceId }) => !earlier.some((service) => service.serviceId === serviceId))
    .map((service, index) => ({ ...service, ...owner, position: earlier.length + index }));
  if (added.length > 0) await work.db.insert(projectServices).values(added);
  await work.record('project.updated', project, ['services']);
}
