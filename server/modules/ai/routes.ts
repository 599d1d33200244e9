import { aiCalls } from '@contract/calls/ai';
import { language } from '@contract/i18n';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { WRITERS } from '@contract/records/checks';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { findingScope, loadProjectForResults } from '../../access/findings';
import { projectScope } from '../../access/projects';
import { assessmentOfFinding } from '../../access/report-values';
import { post, read, type Route } from '../../platform/http/route';
import { findingsOfProject, findingsOfReport, oneFinding, toFix } from './material';
import { stateFor } from './permission';
import { answer } from './stream';
import { findingQuestion, projectQuestion } from './tasks/answer';
import { draftTask } from './tasks/draft';
import { editTask } from './tasks/edit';
import { proofreadTask } from './tasks/proofread';
import { ratingTask } from './tasks/rating';
import { summaryTask } from './tasks/summary';
const FINDING_READERS = [...RESULT_READERS, 'proofreader'] as const;

export const writerRoutes: Route[] = [
  read(
    aiCalls['GET /assessments/:id/ai'],
    {
      roles: WRITERS,
      subject: assessmentScope,
    },
    async ({ context, params }) => ({
      ai: await stateFor(context, (await loadAssessmentContent(context, params.id)).customerId),
    }),
  ),
  post(
    aiCalls['POST /assessments/:id/ai'],
    {
      ...{ roles: WRITERS, subject: assessmentScope },
    },
    async ({ context, params, body, response }) => {
      const report = await loadAssessmentContent(context, params.id);
      const held = await findingsOfReport(context, report.id);
      const task =
        'text' in body
          ? editTask(report, held, body)
          : body.task === 'summary'
            ? summaryTask(report, held)
            : await proofreadTask(context, report, held);
      return answer(context, response, { language: report.language, ...task }, body.preview);
    },
  ),
  post(
    aiCalls['POST /findings/:id/ai'],
    {
      ...{ roles: WRITERS, subject: findingScope },
    },
    async ({ context, params, body, response }) => {
      const finding = await oneFinding(context, params.id);
      const task =
        body.task === 'draft'
          ? draftTask(finding, body.notes)
          : body.task === 'rating'
            ? ratingTask(finding, body.version)
            : editTask(finding, [finding], body);
      const report = await assessmentOfFinding(context.db, finding.id);
      return answer(context, response, { language: report.language, ...task }, body.preview);
    },
  ),
];

export const readerRoutes: Route[] = [
  read(
    aiCalls['GET /projects/:id/briefing'],
    {
      ...{ roles: RESULT_READERS, subject: projectScope },
    },
    async ({ context, params }) => {
      const project = await loadProjectForResults(context, params.id);
      const all = await findingsOfProject(context, project.id);
      return { ai: await stateFor(context, project.customerId), findingCount: all.length, ranking: toFix(all) };
    },
  ),
  post(
    aiCalls['POST /projects/:id/questions'],
    {
      ...{ roles: RESULT_READERS, subject: projectScope },
    },
    async ({ context, params, body, response }) => {
      const project = await loadProjectForResults(context, params.id);
      const task = projectQuestion(project, await findingsOfProject(context, project.id), body, context.actor.today);
      return answer(context, response, { ...task, language: language() }, body.preview);
    },
  ),
  read(
    aiCalls['GET /findings/:id/ai'],
    {
      ...{ roles: FINDING_READERS, subject: findingScope },
    },
    async ({ context, params }) => ({
      ai: await stateFor(context, (await findingScope.load(context, params.id)).customerId),
    }),
  ),
  post(
    aiCalls['POST /findings/:id/questions'],
    {
      ...{ roles: FINDING_READERS, subject: findingScope },
    },
    async ({ context, params, body, response }) =>
      answer(
        context,
        response,
        { ...findingQuestion(await oneFinding(context, params.id), body), language: language() },
        body.preview,
      ),
  ),
];
