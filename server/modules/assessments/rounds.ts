import { eq, inArray } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { languageOfCustomer } from '../../access/languages';
import { loadWords } from '../../access/words';
import type { Work } from '../../platform/context';
import { among, jsonRows, selectable } from '../../platform/database/sql';
import { inLanguage } from '../../platform/language';
import { changedFields } from '../../platform/resource/writer';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { services } from '../../schema/catalog';
import { orderItems } from '../../schema/orders';
import { projectServices, type ProjectRow } from '../../schema/projects';
import { carryTextsInto } from './carry-over';
import { makeChecklist } from './checklist';
import { methodologyOf } from './methodology';
import { assessmentResource } from './resource';
import { ofRound } from './sold';

export interface NewRound {
  /** The lines that pay for it. With none it is unbilled, and tests all of the project's services. */
  lines: { id: string; serviceId: string | null; name: string }[];
  name?: string;
}

interface Tested {
  serviceId: string | null;
  name: string;
}

/** Rounds of what the project began with go by its name, and any others by their services'. Each name counts its own. */
async function namesFor({ db }: Work, project: ProjectRow, rounds: NewRound[]): Promise<string[]> {
  const sold = jsonRows<Tested>(
    orderItems,
    { serviceId: orderItems.serviceId, name: orderItems.name },
    ofRound,
    orderItems.name,
  );
  const earlier = await db
    .select({ stage: assessments.stage, lines: selectable(sold) })
    .from(assessments)
    .where(eq(assessments.projectId, project.id))
    .orderBy(assessments.number);
  const all: Tested[][] = [
    // A cancelled one without lines has been replaced, or was never paid for.
    ...earlier.filter(({ stage, lines }) => stage !== 'cancelled' || lines.length > 0),
    ...rounds,
  ].map(({ lines }) => lines);
  const [first] = await db
    .select()
    .from(projectServices)
    .where(eq(projectServices.projectId, project.id))
    .orderBy(projectServices.position)
    .limit(1);
  const own = [first, ...(all[0] ?? [])].map((service) => service?.serviceId);
  const stems = all.map((lines) =>
    lines.every(({ serviceId }) => own.includes(serviceId))
      ? project.name
      : listOf([...new Set(lines.map(({ name }) => name))].toSorted()).slice(0, 180),
  );
  const countOf = (stem: string, upTo?: number): number => stems.slice(0, upTo).filter((each) => each === stem).length;
  return stems
    .map((stem, index) =>
      countOf(stem) > 1 ? t('{name}, round {number}', { name: stem, number: countOf(stem, index + 1) }) : stem,
    )
    .slice(-rounds.length);
}

/** Each takes its methodology and its checklist from its own services, as they read now. */
export async function addAssessments(work: Work, project: ProjectRow, rounds: NewRound[]): Promise<AssessmentRow[]> {
  const earlier = await work.db.$count(assessments, eq(assessments.projectId, project.id));
  const language = await languageOfCustomer(work.db, project.customerId);
  const words = await loadWords(work.db, language);
  const names = await inLanguage(language, () => namesFor(work, project, rounds));
  const added: AssessmentRow[] = [];
  for (const [index, { lines, name = names[index] ?? project.name }] of rounds.entries()) {
    const isTested =
      lines.length > 0
        ? inArray(
            services.id,
            lines.flatMap(({ serviceId }) => serviceId ?? []),
          )
        : among(services.id, projectServices.serviceId, eq(projectServices.projectId, project.id));
    const tested = await work.db.select().from(services).where(isTested).orderBy(services.order);
    const assessment = await assessmentResource.insert(work, {
      ...{ customerId: project.customerId, projectId: project.id, number: earlier + index + 1, name, language },
      reportTypeId: tested.find(({ reportTypeId }) => reportTypeId)?.reportTypeId,
      subscriptionLineId: lines[0]?.id ?? null,
      methodology: tested.map((service) => methodologyOf(service, words)).join('\n\n'),
    });
    await makeChecklist(work, assessment, tested);
    const carried = await carryTextsInto(work, assessment);
    added.push(
      changedFields(assessment, carried).length > 0
        ? await assessmentResource.save(work, assessment, carried, 'texts-carried')
        : assessment,
    );
  }
  return added;
}
