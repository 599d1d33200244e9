import { isMarkdown, markdownOf, pathOf } from '@contract/finding-fields';
import { eq } from 'drizzle-orm';
import { deskCalls } from '@contract/calls/desk';
import { t } from '@contract/i18n';
import type { Passage } from '@contract/passages';
import { plainTextOf } from '@contract/prose';
import { WRITERS } from '@contract/records/checks';
import { pinRecords } from '@contract/records/desk';
import { NewPin } from '@contract/schemas/desk';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { pinScope } from '../../access/desk';
import { loadFields } from '../../access/finding-fields';
import { findingScope } from '../../access/findings';
import { loadSections, textsOfReport } from '../../access/outline';
import type { Work } from '../../platform/context';
import { allOf, referenceTo } from '../../platform/database/sql';
import { conflict, forbidden, invalid, notFound } from '../../platform/errors';
import { removal, type Route } from '../../platform/http/route';
import { defineResource } from '../../platform/resource/resource';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { pins, type PinRow } from '../../schema/desk';
import { assessmentFindings } from '../../schema/findings';
import { users } from '../../schema/users';

const MOST_REPLIES = 100;

export const pinResource = defineResource(pinRecords, {
  scope: pinScope,
  keepsHistory: false,
  computed: () => ({ author: referenceTo(users, pins.authorId) }),
  can: ({ authorId, resolved, replies }, actor) => [
    'reply',
    resolved ? 'reopen' : 'resolve',
    ...(authorId === actor.userId && replies.length === 0 ? ['delete'] : []),
  ],
});

function passageFor({ passage, quote }: NewPin, markdown: string): Passage {
  if (passage) {
    if (passage.start < passage.end && passage.end <= passage.basis.length) return passage;
    throw invalid({ passage: t('This stretch is not within its text.') });
  }
  if (!quote) throw invalid({ quote: t('Quote the words that the comment is about.') });
  const basis = plainTextOf(markdown);
  const words = [quote, plainTextOf(quote)].find((form) => form && basis.includes(form));
  if (!words) throw invalid({ quote: t('These words are not in the text.') });
  const start = basis.indexOf(words);
  return { basis, start, end: start + words.length };
}

/** Pins a comment to a passage of a report's own text, or of one of its findings. */
export async function pinComment(work: Work, assessmentId: string, input: NewPin): Promise<PinRow> {
  const { findingId, field, text, byModel } = input;
  const assessment = await loadAssessmentContent(work, assessmentId);
  const record = findingId ? await findingScope.load(work, findingId) : assessment;
  const isHeld = allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.findingId, record.id));
  if (findingId && !(await work.db.$count(assessmentFindings, isHeld))) throw notFound('finding');
  const texts: [string, string][] =
    'custom' in record
      ? (await loadFields(work.db)).filter(isMarkdown).map((each) => [pathOf(each), markdownOf(record, each)])
      : textsOfReport(record, await loadSections(work.db, record)).map((each) => [each.field, each.markdown]);
  const markdown = new Map(texts).get(field);
  if (markdown === undefined)
    throw invalid({ field: findingId ? t('A finding has no such text.') : t('A report has no such text.') });
  const passage = passageFor(input, markdown);
  return pinResource.insert(work, {
    ...{ assessmentId, findingId, field, text, passage, byModel },
    quote: passage.basis.slice(passage.start, passage.end).toWellFormed(),
    customerId: assessment.customerId,
    authorId: work.actor.userId,
  });
}

const settle = (resolved: boolean) => async (work: Work, id: string) =>
  pinResource.save(work, await pinScope.lock(work, id), { resolved }, resolved ? 'resolved' : 'reopened');

export const pinRoutes: Route[] = [
  listRoute(pinResource, { path: 'assessments', scope: assessmentScope, link: pins.assessmentId }),
  recordCommand(
    pinResource,
    deskCalls['POST /assessments/:id/pins'],
    { roles: WRITERS, subject: assessmentScope },
    pinComment,
  ),
  recordCommand(pinResource, deskCalls['POST /pins/:id/replies'], { roles: WRITERS }, async (work, id, { text }) => {
    const pin = await pinScope.lock(work, id);
    if (pin.replies.length >= MOST_REPLIES)
      throw conflict(t('A comment takes at most {replies} replies.', { replies: MOST_REPLIES }));
    const reply = { text, createdAt: work.now, author: { id: work.actor.userId, name: work.actor.name } };
    return pinResource.save(work, pin, { replies: [...pin.replies, reply] }, 'answered');
  }),
  recordCommand(pinResource, deskCalls['POST /pins/:id/resolve'], { roles: WRITERS }, settle(true)),
  recordCommand(pinResource, deskCalls['POST /pins/:id/reopen'], { roles: WRITERS }, settle(false)),
  removal(deskCalls['DELETE /pins/:id'], { roles: WRITERS, subject: pinScope }, async ({ work, params }) => {
    const pin = await pinScope.lock(work, params.id);
    if (pin.authorId !== work.actor.userId) throw forbidden(t('Only its author can delete a comment.'));
    if (pin.replies.length > 0) throw conflict(t('This comment has been answered. Resolve it instead.'));
    await pinResource.remove(work, pin);
    return {};
  }),
];
