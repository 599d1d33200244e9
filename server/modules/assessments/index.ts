import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { AuthorizationInput, OptionalReason, PaperAuthorizationInput, Reason } from '@contract/schemas/assessments';
import { authorizationScope } from '../../access/assessments';
import { customerScope } from '../../access/companies';
import { DOCUMENT_TYPES } from '../../platform/documents/render';
import { conflict } from '../../platform/errors';
import { read } from '../../platform/http/route';
import { sendFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { assessments } from '../../schema/assessments';
import { authorizeAssessment, recordPaper } from './authorization';
import { fileOf, renderAuthorization } from './authorization-document';
import { checklistResource, checklistRoutes } from './checklist';
import { correctAssessment, startAssessment } from './commands';
import { mailHandOver } from './hand-over-mail';
import { holdAssessment, mailHold, resumeAssessment } from './holds';
import { assessmentResource } from './resource';
import { mailSignatureRequest } from './signature-request';
import { changesRoute } from './text-changes';

export { stepsOf, tickStep } from './checklist';
export { addAssessments, markCancelled, markClosed, startAssessment } from './commands';
export { setDates, termWarnings } from './dates';
export { markSubmitted, recordReview } from './review';
export { noteTextChange, type Edit } from './text-changes';
export { assessmentResource, authorizeAssessment };

const { moves } = assessmentLifecycle;

export const assessmentsModule: Module = {
  routes: [
    ...resourceRoutes(assessmentResource, { path: 'customers', scope: customerScope, link: assessments.customerId }),
    ...checklistRoutes,
    changesRoute,
    recordCommand(
      assessmentResource,
      '/assessments/:id/authorize',
      { summary: 'Sign the present scope and dates', roles: moves.authorize.who, body: AuthorizationInput },
      authorizeAssessment,
    ),
    recordCommand(
      assessmentResource,
      '/assessments/:id/authorize/paper',
      {
        summary: 'Record that the present scope and dates were signed on paper, which was uploaded first',
        roles: moves.recordPaper.who,
        body: PaperAuthorizationInput,
      },
      recordPaper,
    ),
    read(
      '/authorizations/:id/file',
      {
        summary: 'A signed authorization as a PDF',
        roles: [...TEAM, ...CUSTOMER_ROLES],
        subject: authorizationScope,
        reply: 'raw',
      },
      async ({ context, params, response }) => {
        const signed = await authorizationScope.load(context, params.id);
        const file = await fileOf(context, signed.id);
        if (!file) throw conflict("This authorization's PDF is still being made.");
        await context.transact((work) => work.record('authorization.downloaded', signed));
        const name = `Authorization to test from ${signed.startsOn}.pdf`;
        await sendFile(context, response, { ...file, name, contentType: DOCUMENT_TYPES.pdf });
      },
    ),
    recordCommand(
      assessmentResource,
      '/assessments/:id/start',
      { summary: 'Start testing', roles: moves.start.who },
      startAssessment,
    ),
    recordCommand(
      assessmentResource,
      '/assessments/:id/hold',
      { summary: 'Stop all testing until a manager resumes it', roles: moves.hold.who, body: Reason },
      holdAssessment,
    ),
    recordCommand(
      assessmentResource,
      '/assessments/:id/resume',
      { summary: 'Lift a hold', roles: moves.resume.who },
      resumeAssessment,
    ),
    recordCommand(
      assessmentResource,
      '/assessments/:id/correct',
      { summary: 'Reopen a delivered report to correct it', roles: moves.correct.who, body: OptionalReason },
      correctAssessment,
    ),
  ],
  jobs: [mailHandOver, mailHold, mailSignatureRequest, renderAuthorization],
  live: [checklistResource],
};
