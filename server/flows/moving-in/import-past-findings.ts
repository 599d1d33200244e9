import { locationOf, splitTargets } from '@contract/addresses';
import { t } from '@contract/i18n';
import { DATE_ORDERS } from '@contract/typed-values';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { findingCalls } from '@contract/calls/findings';
import { formatDate } from '@contract/dates';
import { LIMITS } from '@contract/limits';
import { loadFields } from '../../access/finding-fields';
import { loadFirm } from '../../access/firm';
import { projectScope } from '../../access/projects';
import { assessmentResource } from '../../modules/assessments';
import { addPastFinding, isImported, pastFields, readPastFinding } from '../../modules/findings';
import type { Work } from '../../platform/context';
import type { Module } from '../../platform/module';
import { importRoute } from '../../platform/spreadsheets/import';
import { parseInput } from '../../platform/validation';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { locationsAt } from './locations';

const Form = z.object({ dateOrder: z.enum(DATE_ORDERS).optional() });

async function addClosedAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const { id: projectId, customerId } = await projectScope.lock(work, id);
  const number = (await work.db.$count(assessments, eq(assessments.projectId, projectId))) + 1;
  const name = t('Past findings, imported {today}', { today: formatDate(work.actor.today) });
  return assessmentResource.insert(work, { projectId, customerId, number, name, stage: 'closed' }, 'imported');
}

export const importFindingsFlow: Module = {
  routes: [
    importRoute(findingCalls['POST /projects/:id/findings/import'], {
      roles: ['manager'],
      subject: projectScope,
      fields: pastFields,
      async begin(begun, { id: projectId, form }) {
        const [{ db }, { customerId }] = [begun, await projectScope.load(begun, projectId)];
        const [firm, fields] = [await loadFirm(db), await loadFields(db)];
        const order = parseInput(Form, form).dateOrder;
        let assessment: AssessmentRow | undefined;
        let written = 0;
        return async (context, cells, _row, column) => {
          const past = readPastFinding(context, cells, { firm, fields, order }, column);
          if (await isImported(context, projectId, past))
            return { outcome: 'skipped', message: t('It is already in this project.') };
          return {
            outcome: 'created',
            key: past.reference ?? JSON.stringify([past.publishedOn, past.text.title, past.affected]),
            message:
              past.status === 'fixed' && !cells.fixedOn
                ? t('With no date for its fix, it is left out of the time to fix.')
                : '',
            async write(work) {
              const locations = await locationsAt(
                work,
                customerId,
                splitTargets(cells.affected ?? '').flatMap((typed) => locationOf(typed) ?? []),
              );
              if (!assessment || written % LIMITS.findingsPerReport === 0)
                assessment = await addClosedAssessment(work, projectId);
              written += 1;
              await addPastFinding(work, assessment, past, firm, locations);
            },
          };
        };
      },
    }),
  ],
};
