import { eq } from 'drizzle-orm';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import type { Passage } from '@contract/passages';
import { plainTextOf } from '@contract/prose';
import { NewPin, Pin, PinReply, REPORT_TEXT_FIELDS } from '@contract/schemas/writing';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { findingScope } from '../../access/findings';
import { pinScope, WRITERS } from '../../access/writing';
import type { Work } from '../../platform/context';
import { allOf, referenceTo } from '../../platform/database/sql';
import { conflict, forbidden, invalid, notFound } from '../../platform/errors';
import { removal, type Route } from '../../platform/http/route';
import { defineResource } from '../../platform/resource/resource';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { assessmentFindings } from '../../schema/findings';
import { users } from '../../schema/users';
import { pins, type PinRow } from '../../schema/writing';

const MOST_REPLIES = 100;

export const pinResource = defineResource({
  name: 'pin',
  plural: 'pins',
  scope: pinScope,
  readers: WRITERS,
  computed: () => ({ author: referenceTo(users, pins.authorId) }),
  views: [Pin],
  filters: ['findingId', 'resolved'],
  sort: ['createdAt'],
  can: ({ authorId, resolved, replies }, actor) => [
    'reply',
    resolved ? 'reopen' : 'resolve',
    ...(authorId === actor.userId && replies.length === 0 ? ['delete'] : []),
  ],
});

function passageFor({ passage, quote }: NewPin, markdown: string): Passage {
  if (passage) {
    if (passage.start < passage.end && passage.end <= passage.basis.length) return passage;
    throw invalid({ passage: 'This stretch is not within its text.' });
  }
  if (!quote) throw invalid({ quote: 'Quote the words that the comment is about.' });
  const basis = plainTextOf(markdown);
  const words = [quote, plainTextOf(quote)].find((form) => form && basis.includes(form));
  if (!words) throw invalid({ quote: 'These words are not in the text.' });
  const start = basis.indexOf(words);
  return { basis, start, end: start + words.length };
}

/** Pins a comment to a passage of a report's own text, or of one of its findings. */
async function pinComment(work: Work, assessmentId: string, input: NewPin): Promise<PinRow> {
  const { findingId, field, text, byModel } = input;
  const assessment = await loadAssessmentContent(work, assessmentId);
  const record = findingId ? await findingScope.load(work, findingId) : assessment;
  const isHeld = allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.findingId, record.id));
  if (findingId && !(await work.db.$count(assessmentFindings, isHeld))) throw notFound('finding');
  const fields: readonly string[] = findingId ? FINDING_SECTIONS : REPORT_TEXT_FIELDS;
  if (!fields.includes(field)) throw invalid({ field: `A ${findingId ? 'finding' : 'report'} has no such text.` });
  const passage = passageFor(input, Reflect.get(record, field) as string);
  return pinResource.insert(work, {
    ...{ assessmentId, findingId, field, text, passage, byModel },
    quote: passage.basis.slice(passage.start, passage.end).toWellFormed(),
    customerId: assessment.customerId,
    authorId: work.actor.userId,
  });
}

const settle = (move: string, summary: string, resolved: boolean, action: string): Route =>
  recordCommand(pinResource, `/pins/:id/${move}`, { summary, roles: WRITERS }, async (work, id) =>
    pinResource.save(work, await pinScope.lock(work, id), { resolved }, action),
  );

export const pinRoutes: Route[] = [
  listRoute(pinResource, { path: 'assessments', scope: assessmentScope, link: pins.assessmentId }),
  recordCommand(
    pinResource,
    '/assessments/:id/pins',
    { summary: 'Pin a comment to a passage', roles: WRITERS, subject: assessmentScope, body: NewPin },
    pinComment,
  ),
  recordCommand(
    pinResource,
    '/pins/:id/replies',
    { summary: 'Answer a pinned comment', roles: WRITERS, body: PinReply },
    async (work, id, { text }) => {
      const pin = await pinScope.lock(work, id);
      if (pin.replies.length >= MOST_REPLIES) throw conflict(`A comment takes at most ${MOST_REPLIES} replies.`);
      const reply = { text, createdAt: work.now, author: { id: work.actor.userId, name: work.actor.name } };
      return pinResource.save(work, pin, { replies: [...pin.replies, reply] }, 'answered');
    },
  ),
  settle('resolve', 'Mark a pinned comment as dealt with', true, 'resolved'),
  settle('reopen', 'Reopen a pinned comment', false, 'reopened'),
  removal(
    '/pins/:id',
    { summary: 'Delete your own pinned comment', roles: WRITERS, subject: pinScope, reply: {} },
    async ({ work, params }) => {
      const pin = await pinScope.lock(work, params.id);
      if (pin.authorId !== work.actor.userId) throw forbidden('Only its author can delete a comment.');
      if (pin.replies.length > 0) throw conflict('This comment has been answered. Resolve it instead.');
      await work.db.delete(pins).where(eq(pins.id, pin.id));
      await work.record('pin.deleted', pin);
      return {};
    },
  ),
];
