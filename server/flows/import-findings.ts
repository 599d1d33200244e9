import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { formatDate } from '@contract/dates';
import { LIMITS } from '@contract/limits';
import { loadFirm } from '../access/firm';
import { projectScope } from '../access/projects';
import { assessmentResource } from '../modules/assessments';
import { addPastFinding, DATE_ORDERS, isImported, PAST_FIELDS, readPastFinding } from '../modules/findings';
import type { Work } from '../platform/context';
import type { Module } from '../platform/module';
import { importRoute } from '../platform/spreadsheets/import';
import { parseInput } from '../platform/validation';
import { assessments, type AssessmentRow } from '../schema/assessments';

const Form = z.object({ dateOrder: z.enum(DATE_ORDERS).optional() });

async function addClosedAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const { id: projectId, customerId } = await projectScope.lock(work, id);
  const number = (await work.db.$count(assessments, eq(assessments.projectId, projectId))) + 1;
  const name = `Past findings, imported ${formatDate(work.actor.today)}`;
  return assessmentResource.insert(work, { projectId, customerId, number, name, stage: 'closed' }, 'imported');
}

export const importFindingsFlow: Module = {
  routes: [
    importRoute('/projects/:id/findings/import', {
      summary: 'Import past findings into a closed assessment. `dateOrder` is day-first or month-first',
      roles: ['manager'],
      subject: projectScope,
      fields: PAST_FIELDS,
      async begin({ db }, { id: projectId, form }) {
        const firm = await loadFirm(db);
        const order = parseInput(Form, form).dateOrder;
        let assessment: AssessmentRow | undefined;
        let written = 0;
        return async (context, cells) => {
          const past = await readPastFinding(context, cells, { firm, projectId, order });
          if (await isImported(context, projectId, past))
            return { outcome: 'skipped', message: 'It is already in this project.' };
          return {
            outcome: 'created',
            key: past.reference ?? `${past.publishedOn} ${past.text.title}`,
            message:
              past.status === 'fixed' && !cells.fixedOn ? 'With no date for its fix, it counts as fixed today.' : '',
            async write(work) {
              if (!assessment || written % LIMITS.findingsPerReport === 0)
                assessment = await addClosedAssessment(work, projectId);
              written += 1;
              await addPastFinding(work, assessment, past, firm);
            },
          };
        };
      },
    }),
  ],
};
