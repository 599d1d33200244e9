import { z } from 'zod';
import { defineCalls } from '../call';
import {
  AiOverview,
  AiPreview,
  AiSettingsChanges,
  AiState,
  ConsentStanding,
  FindingAiRequest,
  NewAiConsent,
  Question,
  RankedFinding,
  ReportAiRequest,
} from '../schemas/ai';

export const STREAMS = 'Without `preview`, the reply is a stream of events';

export const aiCalls = defineCalls({
  'GET /assessments/:id/ai': { summary: 'Whether a model may work on this report', reply: { ai: AiState } },
  'POST /assessments/:id/ai': {
    summary: `Have a model edit a report's text, draft its summary or proofread it. ${STREAMS}`,
    body: ReportAiRequest,
    reply: { preview: AiPreview },
  },
  'POST /findings/:id/ai': {
    summary: `Have a model edit, draft or rate a finding. ${STREAMS}`,
    body: FindingAiRequest,
    reply: { preview: AiPreview },
  },
  'GET /projects/:id/briefing': {
    summary: 'The open findings by severity, asset criticality and deadline. No model is asked',
    reply: { ai: AiState, findingCount: z.int(), ranking: z.array(RankedFinding) },
  },
  'POST /projects/:id/questions': {
    summary: `Have a model brief the reader on a project, or answer from its findings. ${STREAMS}`,
    body: Question,
    reply: { preview: AiPreview },
  },
  'GET /findings/:id/ai': { summary: 'Whether a model may work on this finding', reply: { ai: AiState } },
  'POST /findings/:id/questions': {
    summary: `Have a model explain a finding, or answer a question on it. ${STREAMS}`,
    body: Question,
    reply: { preview: AiPreview },
  },
  'GET /customers/:id/aiconsent': {
    summary: "The hosted model's host, and the customer's consent if one is on record",
    reply: ConsentStanding.shape,
  },
  'POST /customers/:id/aiconsent': {
    summary: "Record a customer's consent that its text goes to this host. The firm's admin gives the `basis`",
    body: NewAiConsent,
    reply: ConsentStanding.shape,
  },
  'DELETE /customers/:id/aiconsent': { summary: 'Withdraw that consent', reply: {} },
  'GET /settings/ai': {
    summary: 'The model, the house style and the caps',
    reply: AiOverview.shape,
  },
  'POST /settings/ai': {
    summary: 'Change some of the AI settings. A new address drops the stored key',
    body: AiSettingsChanges,
    reply: AiOverview.shape,
  },
  'POST /settings/ai/test': { summary: 'Ask the model for one sentence', reply: { answer: z.string() } },
});

declare module '../api' {
  interface Declared {
    aiCalls: typeof aiCalls;
  }
}
