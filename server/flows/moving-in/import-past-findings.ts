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
import {
  addPastFindings,
  habitsOf,
  loadImported,
  pastFields,
  readPastFinding,
  type SheetFinding,
} from '../../modules/findings';
import type { Context, Work } from '../../platform/context';
import type { Module } from '../../platform/module';
import { importRoute, type Importer } from '../../platform/spreadsheets/import';
import { parseInput } from '../../platform/validation';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { withLocations, type Place } from './locations';

const Form = z.object({ dateOrder: z.enum(DATE_ORDERS).optional() });

async function addClosedAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const { id: projectId, customerId } = await projectScope.lock(work, id);
  const number = (await work.db.$count(assessments, eq(assessments.projectId, projectId))) + 1;
  const name = t('Past findings, imported {today}', { today: formatDate(work.actor.today) });
  return assessmentResource.insert(work, { projectId, customerId, number, name, stage: 'closed' }, 'imported');
}

async function importerFor(
  begun: Context,
  { id: projectId, form }: { id: string; form: Record<string, string> },
): Promise<Importer<SheetFinding & { places: Place[] }>> {
  const [{ db }, { customerId }] = [begun, await projectScope.load(begun, projectId)];
  const [firm, fields] = [await loadFirm(db), await loadFields(db)];
  const order = parseInput(Form, form).dateOrder;
  let habits: ReturnType<typeof habitsOf>;
  let isImported: (finding: SheetFinding) => boolean;
  let references: Set<string> | undefined;
  let assessment: AssessmentRow | undefined;
  let room = 0;
  return {
    // Once is enough: a project has one import at a time.
    async lookUp(work, _rows, column) {
      if (references) return;
      [references, habits, isImported] = [column('reference'), habitsOf(column), await loadImported(work, projectId)];
    },

    plan(work, cells) {
      const past = readPastFinding(work, cells, { firm, fields, order }, habits);
      if (isImported(past)) return { outcome: 'skipped', message: t('It is already in this project.') };
      return {
        outcome: 'created',
        key: past.reference ?? JSON.stringify([past.publishedOn, past.text.title, past.affected]),
        message:
          past.status === 'fixed' && !cells.fixedOn
            ? t('With no date for its fix, it is left out of the time to fix.')
            : '',
        changes: [{ ...past, places: splitTargets(cells.affected ?? '').flatMap((typed) => locationOf(typed) ?? []) }],
      };
    },

    async write(work, changes) {
      const waiting = await withLocations(work, customerId, changes);
      while (waiting.length > 0) {
        if (!assessment || room === 0)
          [assessment, room] = [await addClosedAssessment(work, projectId), LIMITS.findingsPerReport];
        const some = waiting.splice(0, room);
        room -= some.length;
        await addPastFindings(work, assessment, some, firm, references);
      }
    },
  };
}

export const importFindingsFlow: Module = {
  routes: [
    importRoute(findingCalls['POST /projects/:id/findings/import'], {
      roles: ['manager'],
      subject: projectScope,
      fields: pastFields,
      begin: importerFor,
    }),
  ],
};
