import { projectCalls } from '@contract/calls/projects';
import { t } from '@contract/i18n';
import { NewAssessment, NewProject } from '@contract/schemas/projects';
import { serviceScope } from '../../access/catalog';
import { customerScope } from '../../access/companies';
import { projectScope } from '../../access/projects';
import { addAssessments, assessmentResource } from '../../modules/assessments';
import { createProject, projectResource } from '../../modules/projects';
import type { Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { justMade } from '../../platform/repeats';
import { recordCommand } from '../../platform/resource/routes';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { projects, type ProjectRow } from '../../schema/projects';

// Work that no quote pays for.

async function requireActiveCustomer(work: Work, id: string): Promise<void> {
  if ((await customerScope.load(work, id)).status === 'archived')
    throw conflict(t('This customer is in the state “archived”, so no work can be added for it.'));
}

/** It comes with its first assessment. */
async function addProject(work: Work, customerId: string, { name, type, serviceIds }: NewProject): Promise<ProjectRow> {
  await requireActiveCustomer(work, customerId);
  const services = await serviceScope.loadAll(work, serviceIds);
  const repeated = await justMade(work, projects, { customerId, name });
  if (repeated) return repeated;
  const tested = services.map(({ id }) => ({ serviceId: id, answers: [] }));
  const project = await createProject(work, { customerId, name, type }, tested);
  await addAssessments(work, project, [{ lines: [] }]);
  return project;
}

async function addUnbilledAssessment(work: Work, projectId: string, { name }: NewAssessment): Promise<AssessmentRow> {
  const project = await projectScope.lock(work, projectId);
  await requireActiveCustomer(work, project.customerId);
  const repeated = await justMade(work, assessments, { projectId, name, subscriptionLineId: null });
  return repeated ?? theRow(await addAssessments(work, project, [{ lines: [], name }]));
}

export const addWorkFlow: Module = {
  routes: [
    recordCommand(
      projectResource,
      projectCalls['POST /customers/:id/projects'],
      { roles: ['manager'], subject: customerScope },
      addProject,
    ),
    recordCommand(
      assessmentResource,
      projectCalls['POST /projects/:id/assessments'],
      { roles: ['manager'], subject: projectScope },
      addUnbilledAssessment,
    ),
  ],
};
