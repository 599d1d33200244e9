import { t } from '@contract/i18n';
import type { PriceTerms } from '@contract/pricing';
import { termsOfLine } from '@contract/quoting';
import { eq } from 'drizzle-orm';
import type { Conversion } from '@contract/schemas/quotes';
import { listOf } from '@contract/text';
import { projectScope } from '../../access/projects';
import { addAssessments } from '../../modules/assessments';
import type { SoldLine } from '../../modules/orders';
import { createProject, recordSoldServices } from '../../modules/projects';
import type { PlacedLine } from '../../modules/quotes';
import { addSubscriptionLine } from '../../modules/subscriptions';
import type { Work } from '../../platform/context';
import { invalid } from '../../platform/errors';
import type { ProjectRow } from '../../schema/projects';
import { subscriptionLines, type SubscriptionLineRow, type SubscriptionRow } from '../../schema/subscriptions';

interface Bundle {
  name?: string;
  lines: PlacedLine[];
}

/** The service lines that share assessments: a bundle in an existing project, a group, or one line alone. */
function bundlesOf(lines: PlacedLine[], groups: NonNullable<Conversion['groups']>): Bundle[] {
  const grouped = groups.flatMap(({ lineIds }) => lineIds);
  const isFree = (id: string): boolean => lines.some((line) => line.id === id && line.serviceId && !line.projectId);
  if (!grouped.every(isFree))
    throw invalid({ groups: t('Group only services of this quote that have no project yet.') });
  if (new Set(grouped).size < grouped.length) throw invalid({ groups: t('A line can be in only one group.') });

  const bundles = new Map<unknown, Bundle>();
  for (const line of lines.filter(({ serviceId }) => serviceId)) {
    const group = groups.find(({ lineIds }) => lineIds.includes(line.id ?? ''));
    const key = line.projectId ? `${line.projectId}:${line.bundle}` : (group ?? line);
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
  { id: subscriptionId, customerId }: SubscriptionRow,
  { lines, terms }: { lines: PlacedLine[]; terms: PriceTerms },
  groups: Conversion['groups'] = [],
): Promise<SoldLine[]> {
  const earlier = await work.db.$count(subscriptionLines, eq(subscriptionLines.subscriptionId, subscriptionId));
  const add = (line: PlacedLine, projectId?: string, bundle?: number): Promise<SubscriptionLineRow> =>
    addSubscriptionLine(work, {
      ...{ ...line, id: undefined, subscriptionId, customerId, projectId, bundle },
      position: earlier + line.position,
      discount: termsOfLine(terms, line.discount).discount,
    });
  const sold: SoldLine[] = [];

  for (const bundle of bundlesOf(lines, groups)) {
    const project = await projectFor(work, customerId, bundle);
    const added: SubscriptionLineRow[] = [];
    // Its first line's position is a number that no other bundle of the term has.
    for (const line of bundle.lines)
      added.push(await add(line, project.id, earlier + (bundle.lines[0]?.position ?? 0)));
    // A line that bought fewer rounds than its bundle has is tested in the first of them.
    const rounds = Array.from({ length: Math.max(...added.map((line) => line.assessmentsPerTerm)) }, (_, round) => ({
      lines: added.filter(({ assessmentsPerTerm }) => round < assessmentsPerTerm),
    }));
    const ids = (await addAssessments(work, project, rounds)).map(({ id }) => id);
    sold.push(...added.map((line) => ({ line, assessmentIds: ids.slice(0, line.assessmentsPerTerm) })));
  }
  for (const line of lines.filter(({ serviceId }) => !serviceId))
    sold.push({ line: await add(line), assessmentIds: [] });
  return sold.toSorted((a, b) => a.line.position - b.line.position);
}
