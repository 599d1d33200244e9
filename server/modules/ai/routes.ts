import { z } from 'zod';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { AiPreview, AiState, FindingAiRequest, Question, RankedFinding, ReportAiRequest } from '@contract/schemas/ai';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { findingScope, loadProjectForResults } from '../../access/findings';
import { projectScope } from '../../access/projects';
import { WRITERS } from '../../access/writing';
import { post, read, type Route } from '../../platform/http/route';
import { findingsOfProject, findingsOfReport, oneFinding, toFix } from './material';
import { stateFor } from './settings';
import { answer } from './stream';
import { findingQuestion, projectQuestion } from './tasks/answer';
import { draftTask } from './tasks/draft';
import { editTask } from './tasks/edit';
import { proofreadTask } from './tasks/proofread';
import { ratingTask } from './tasks/rating';
import { summaryTask } from './tasks/summary';

const STREAMS = 'Without `preview`, the reply is a stream of events';
const FINDING_READERS = [...RESULT_READERS, 'proofreader'] as const;
const reply = { preview: AiPreview };

export const writerRoutes: Route[] = [
  read(
    '/assessments/:id/ai',
    {
      summary: 'Whether a model may work on this report',
      roles: WRITERS,
      subject: assessmentScope,
      reply: { ai: AiState },
    },
    async ({ context, params }) => ({
      ai: await stateFor(context, (await loadAssessmentContent(context, params.id)).customerId),
    }),
  ),
  post(
    '/assessments/:id/ai',
    {
      summary: `Have a model edit a report's text, draft its summary or proofread it. ${STREAMS}`,
      ...{ roles: WRITERS, subject: assessmentScope, body: ReportAiRequest, reply },
    },
    async ({ context, params, body, response }) => {
      const report = await loadAssessmentContent(context, params.id);
      const held = await findingsOfReport(context, report.id);
      if ('text' in body) return answer(context, response, editTask(report, held, body), body.preview);
      const task = body.task === 'summary' ? summaryTask(report, held) : proofreadTask(context, report, held);
      return answer(context, response, task, body.preview);
    },
  ),
  post(
    '/findings/:id/ai',
    {
      summary: `Have a model edit, draft or rate a finding. ${STREAMS}`,
      ...{ roles: WRITERS, subject: findingScope, body: FindingAiRequest, reply },
    },
    async ({ context, params, body, response }) => {
      const finding = await oneFinding(context, params.id);
      const task =
        body.task === 'draft'
          ? draftTask(finding, body.notes)
          : body.task === 'rating'
            ? ratingTask(finding, body.version)
            : editTask(finding, [finding], body);
      return answer(context, response, task, body.preview);
    },
  ),
];

export const readerRoutes: Route[] = [
  read(
    '/projects/:id/briefing',
    {
      summary: 'The open findings by severity, asset criticality and deadline. No model is asked',
      ...{ roles: RESULT_READERS, subject: projectScope },
      reply: { ai: AiState, findingCount: z.int(), ranking: z.array(RankedFinding) },
    },
    async ({ context, params }) => {
      const project = await loadProjectForResults(context, params.id);
      const all = await findingsOfProject(context, project.id);
      return { ai: await stateFor(context, project.customerId), findingCount: all.length, ranking: toFix(all) };
    },
  ),
  post(
    '/projects/:id/questions',
    {
      summary: `Have a model brief the reader on a project, or answer from its findings. ${STREAMS}`,
      ...{ roles: RESULT_READERS, subject: projectScope, body: Question, reply },
    },
    async ({ context, params, body, response }) => {
      const project = await loadProjectForResults(context, params.id);
      const task = projectQuestion(project, await findingsOfProject(context, project.id), body, context.actor.today);
      return answer(context, response, task, body.preview);
    },
  ),
  read(
    '/findings/:id/ai',
    {
      summary: 'Whether a model may work on this finding',
      ...{ roles: FINDING_READERS, subject: findingScope, reply: { ai: AiState } },
    },
    async ({ context, params }) => ({
      ai: await stateFor(context, (await findingScope.load(context, params.id)).customerId),
    }),
  ),
  post(
    '/findings/:id/questions',
    {
      summary: `Have a model explain a finding, or answer a question on it. ${STREAMS}`,
      ...{ roles: FINDING_READERS, subject: findingScope, body: Question, reply },
    },
    async ({ context, params, body, response }) =>
      answer(context, response, findingQuestion(await oneFinding(context, params.id), body), body.preview),
  ),
];
