import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { AuthorizationInput } from '@contract/schemas/assessments';
import { customerScope } from '../../access/companies';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { assessments } from '../../schema/assessments';
import { authorizeAssessment, closeAssessment, startAssessment } from './commands';
import { assessmentResource } from './resource';

export { bookAssessment, scheduleWarnings } from './booking';
export { addAssessments, authorizeAssessment, closeAssessment, noteTextChange, startAssessment } from './commands';
export { markSubmitted, recordReview } from './review';
export { assessmentResource };

const { authorize, start, close } = assessmentLifecycle.moves;

export const assessmentsModule: Module = {
  routes: [
    ...resourceRoutes(assessmentResource, { path: 'customers', scope: customerScope, link: assessments.customerId }),
    recordCommand(
      assessmentResource,
      '/assessments/:id/authorize',
      { summary: 'Sign the present scope and dates', roles: authorize.who, body: AuthorizationInput },
      authorizeAssessment,
    ),
    recordCommand(
      assessmentResource,
      '/assessments/:id/start',
      { summary: 'Start testing', roles: start.who },
      startAssessment,
    ),
    recordCommand(
      assessmentResource,
      '/assessments/:id/close',
      { summary: 'Close a delivered assessment', roles: close.who },
      closeAssessment,
    ),
  ],
};
