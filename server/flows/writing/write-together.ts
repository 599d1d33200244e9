import { eq, inArray } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { deskCalls } from '@contract/calls/desk';
import { t } from '@contract/i18n';
import { WRITERS } from '@contract/records/checks';
import type { Fix, PlacedSuggestion, SuggestionVerdict, UnsavedField } from '@contract/schemas/desk';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { authenticate } from '../../modules/auth';
import { maskSecrets } from '../../modules/checks';
import {
  amending,
  attachWriting,
  documentNamed,
  fieldsOf,
  settleAll,
  upkeepOf,
  type DocumentRef,
} from '../../modules/shared-documents';
import type { Context } from '../../platform/context';
import { allOf, among, anyOf } from '../../platform/database/sql';
import { conflict, forbidden, notFound } from '../../platform/errors';
import { post, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { assessmentFindings } from '../../schema/findings';
import { sharedDocuments } from '../../schema/shared-documents';
import { KINDS } from './document-kinds';

const { recordId } = sharedDocuments;

/** A write that names a version, and a step that takes the text as it stands, must count what was typed a moment ago. */
const TAKES_THE_TEXT =
  /^\/api\/(findings|findingtemplates|notes|assessments)\/:id(\/(ready|submit|review|reports|fixes|suggestededits|sections\/:sectionId))?$/;

async function settleFirst({ method, routeOptions, context, params }: FastifyRequest): Promise<void> {
  if (method !== 'POST' || !context || !TAKES_THE_TEXT.test(routeOptions.url ?? '')) return;
  const { id } = params as { id: string };
  const inReport = among(recordId, assessmentFindings.findingId, eq(assessmentFindings.assessmentId, id));
  await settleAll(context, KINDS, anyOf(eq(recordId, id), inReport));
}

async function waitingIn(
  context: Context,
  id: string,
): Promise<{ suggestions: PlacedSuggestion[]; unsaved: UnsavedField[] }> {
  await loadAssessmentContent(context, id);
  const held = await context.db
    .select({ findingId: assessmentFindings.findingId })
    .from(assessmentFindings)
    .where(allOf(eq(assessmentFindings.assessmentId, id), eq(assessmentFindings.included, true)))
    .orderBy(assessmentFindings.position);
  const ids = [id, ...held.map(({ findingId }) => findingId)];
  const rows = await context.db
    .select({ recordId, fields: sharedDocuments.fields })
    .from(sharedDocuments)
    .where(inArray(recordId, ids));
  const fields = rows
    .toSorted((a, b) => ids.indexOf(a.recordId) - ids.indexOf(b.recordId))
    .flatMap((row) =>
      Object.entries(row.fields).map(([field, state]) => ({
        ...state,
        place: { field, findingId: row.recordId === id ? null : row.recordId },
      })),
    );
  return {
    suggestions: fields.flatMap(({ suggestions = [], place }) => suggestions.map((each) => ({ ...each, ...place }))),
    unsaved: fields.flatMap(({ problem, place }) => (problem ? { ...place, problem } : [])),
  };
}

const documentAt = (id: string, findingId?: string | null): DocumentRef =>
  documentNamed(KINDS, findingId ? `finding:${findingId}` : `report:${id}`);

/** One that someone else has decided meanwhile is passed over. */
async function decide(context: Context, id: string, verdict: SuggestionVerdict): Promise<void> {
  const named = new Set(verdict.ids);
  const chosen = (await waitingIn(context, id)).suggestions.filter((each) => named.has(each.id));
  for (const findingId of new Set(chosen.map((each) => each.findingId))) {
    const byModel = verdict.accept && chosen.some((each) => each.findingId === findingId && each.byModel);
    await (await amending()).decideSuggestions(context, documentAt(id, findingId), verdict, byModel);
  }
}

/** A secret is masked at once, since a pending suggestion would leave it in the report. */
function mask(context: Context, { kind, id }: DocumentRef, { field, quote }: Fix): Promise<boolean> {
  return context.transact(async (work) => {
    if (!(await kind.mayWrite(work, id))) throw forbidden(t('This text is not open to you for changes.'));
    const text = fieldsOf(await kind.lock(work, id))[field];
    const masked = typeof text === 'string' ? maskSecrets(text, quote) : text;
    if (masked !== text) await kind.write(work, id, { [field]: masked }, false);
    return masked !== text;
  });
}

async function fix(context: Context, id: string, input: Fix): Promise<void> {
  const { findingId, replacement } = input;
  await loadAssessmentContent(context, id);
  const isHeld = allOf(eq(assessmentFindings.assessmentId, id), eq(assessmentFindings.findingId, findingId ?? id));
  if (findingId && !(await context.db.$count(assessmentFindings, isHeld))) throw notFound('finding');
  const ref = documentAt(id, findingId);
  const isFixed =
    replacement === undefined
      ? await mask(context, ref, input)
      : await (await amending()).suggestReplacement(context, ref, { ...input, replacement });
  if (!isFixed) throw conflict(t('These words have been changed or have a suggestion already. Go there to see them.'));
}

const asWriter = { roles: WRITERS, subject: assessmentScope };

export const writeTogetherFlow: Module = {
  routines: [upkeepOf(KINDS)],
  routes: [
    read(deskCalls['GET /assessments/:id/suggestededits'], asWriter, ({ context, params }) =>
      waitingIn(context, params.id),
    ),
    post(deskCalls['POST /assessments/:id/suggestededits'], asWriter, ({ context, params, body }) =>
      decide(context, params.id, body).then(() => ({})),
    ),
    post(deskCalls['POST /assessments/:id/fixes'], asWriter, ({ context, params, body }) =>
      fix(context, params.id, body).then(() => ({})),
    ),
  ],
  attach(app, runtime) {
    app.addHook('preHandler', settleFirst);
    attachWriting(app, runtime, KINDS, authenticate);
    return Promise.resolve();
  },
};
