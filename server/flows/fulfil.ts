import { eq } from 'drizzle-orm';
import type { Conversion } from '@contract/schemas/quotes';
import { listOf } from '@contract/text';
import { projectScope } from '../access/projects';
import { addAssessments } from '../modules/assessments';
import { createProject, recordSoldServices } from '../modules/projects';
import type { PlacedLine } from '../modules/quotes';
import { addSubscriptionLine } from '../modules/subscriptions';
import type { Work } from '../platform/context';
import { invalid } from '../platform/errors';
import type { ProjectRow } from '../schema/projects';
import { subscriptionLines, type SubscriptionRow } from '../schema/subscriptions';

interface Bundle {
  name?: string;
  lines: PlacedLine[];
}

/** The service lines by the project that they go into: an existing one, a group's, or one of their own. */
function bundlesOf(lines: PlacedLine[], groups: NonNullable<Conversion['groups']>): Bundle[] {
  const grouped = groups.flatMap(({ lineIds }) => lineIds);
  const isFree = (id: string): boolean => lines.some((line) => line.id === id && line.serviceId && !line.projectId);
  if (!grouped.every(isFree)) throw invalid({ groups: 'Group only services of this quote that have no project yet.' });
  if (new Set(grouped).size < grouped.length) throw invalid({ groups: 'A line can be in only one group.' });

  const bundles = new Map<unknown, Bundle>();
  for (const line of lines.filter(({ serviceId }) => serviceId)) {
    const group = groups.find(({ lineIds }) => lineIds.includes(line.id ?? ''));
    const key = line.projectId ?? group ?? line;
    bundles.set(key, { name: group?.name, lines: [...(bundles.get(key)?.lines ?? []), line] });
  }
  return [...bundles.values()];
}

async function projectFor(work: Work, customerId: string, { name, lines }: Bundle): Promise<ProjectRow> {
  const services = lines.flatMap(({ serviceId, answers }) => (serviceId ? { serviceId, answers } : []));
  const names = listOf([...new Set(lines.map((line) => line.name))]).slice(0, 190);
  if (!lines[0]?.projectId) return createProject(work, { customerId, name: name ?? names }, services);
  const project = await projectScope.lock(work, lines[0].projectId);
  await recordSoldServices(work, project, services);
  return project;
}

/** Adds sold lines to a subscription, with the projects and the term's assessments that they pay for. */
export async function fulfil(
  work: Work,
  subscription: SubscriptionRow,
  lines: PlacedLine[],
  groups: Conversion['groups'] = [],
): Promise<void> {
  const { id: subscriptionId, customerId } = subscription;
  const earlier = await work.db.$count(subscriptionLines, eq(subscriptionLines.subscriptionId, subscriptionId));
  const add = (line: PlacedLine, projectId?: string, leadLineId?: string): Promise<string> =>
    addSubscriptionLine(work, {
      ...line,
      id: undefined,
      position: earlier + line.position,
      subscriptionId,
      customerId,
      projectId,
      leadLineId,
    });

  for (const bundle of bundlesOf(lines, groups)) {
    const project = await projectFor(work, customerId, bundle);
    // The lines of a project share its rounds, so there are as many as the most frequent of them has.
    const [lead, ...others] = bundle.lines.toSorted((a, b) => b.assessmentsPerTerm - a.assessmentsPerTerm);
    if (!lead) continue;
    const leadLineId = await add(lead, project.id);
    for (const line of others) await add(line, project.id, leadLineId);
    await addAssessments(work, project, lead.assessmentsPerTerm, leadLineId);
  }
  for (const line of lines.filter(({ serviceId }) => !serviceId)) await add(line);
}
