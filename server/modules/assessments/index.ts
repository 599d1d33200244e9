import { assessmentCalls } from '@contract/calls/assessments';
import { t } from '@contract/i18n';
import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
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
import { sectionResource } from './section-resource';
import { sectionRoutes } from './sections';
import { mailSignatureRequest } from './signature-request';
import { changesRoute } from './text-changes';

export { stepsOf, tickStep } from './checklist';
export { addPastSections } from './sections';
export { addAssessments } from './rounds';
export { fileAuthorization } from './authorization-document';
export { markCancelled, markClosed, startAssessment } from './commands';
export { noteTargetChange } from './authorization';
export { handOverProofreading } from './dates';
export { setDates, termWarnings } from './dates';
export { markSubmitted, recordReview } from './review';
export { addSection, changeSection } from './sections';
export { noteTextChange } from './note-text-change';
export type { Edit } from './text-changes';
export { assessmentResource, checklistResource, authorizeAssessment };

const { moves } = assessmentLifecycle;

export default {
  routes: [
    ...resourceRoutes(assessmentResource, { path: 'customers', scope: customerScope, link: assessments.customerId }),
    ...checklistRoutes,
    changesRoute,
    ...sectionRoutes,
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/authorize'],
      { roles: moves.authorize.who },
      authorizeAssessment,
    ),
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/authorize/paper'],
      {
        roles: moves.recordPaper.who,
      },
      recordPaper,
    ),
    read(
      assessmentCalls['GET /authorizations/:id/file'],
      {
        roles: [...TEAM, ...CUSTOMER_ROLES],
        subject: authorizationScope,
      },
      async ({ context, params, response }) => {
        const signed = await authorizationScope.load(context, params.id);
        const file = await fileOf(context, signed.id);
        if (!file) throw conflict(t("This authorization's PDF is still being made."));
        await context.transact((work) => work.record('authorization.downloaded', signed));
        const name = t('Authorization to test from {startsOn}.pdf', { startsOn: signed.startsOn });
        await sendFile(context, response, { ...file, name, contentType: DOCUMENT_TYPES.pdf });
      },
    ),
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/start'],
      { roles: moves.start.who },
      startAssessment,
    ),
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/hold'],
      { roles: moves.hold.who },
      holdAssessment,
    ),
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/resume'],
      { roles: moves.resume.who },
      resumeAssessment,
    ),
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/correct'],
      { roles: moves.correct.who },
      correctAssessment,
    ),
  ],
  jobs: [mailHandOver, mailHold, mailSignatureRequest, renderAuthorization],
  live: [sectionResource, checklistResource],
} satisfies Module;
