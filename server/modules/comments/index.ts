import { eq, inArray, ne, notInArray } from 'drizzle-orm';
import { commentCalls } from '@contract/calls/comments';
import { t } from '@contract/i18n';
import { FIXERS } from '@contract/lifecycles/findings';
import { commentRecords } from '@contract/records/comments';
import { NewComment, Participant } from '@contract/schemas/remediation';
import { raiseAlert } from '../../access/alerts';
import { findingScope, loadFindingAsInsider } from '../../access/findings';
import { engineersOf } from '../../access/people';
import { commentScope, participantsOf } from '../../access/remediation';
import type { Context, Work } from '../../platform/context';
import { allOf, anyOf, referenceTo } from '../../platform/database/sql';
import { forbidden } from '../../platform/errors';
import { read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { justMade } from '../../platform/repeats';
import { defineResource } from '../../platform/resource/resource';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import type { FindingRow } from '../../schema/findings';
import { findingComments } from '../../schema/remediation';
import { users } from '../../schema/users';

const commentResource = defineResource(commentRecords, {
  scope: commentScope,
  keepsHistory: false,
  computed: () => ({ author: referenceTo(users, findingComments.authorId) }),
  can: ({ authorId }, actor) => (authorId === actor.userId ? ['delete'] : []),
});

/** Those whom the actor can name. Of the firm, a customer knows only the project's engineers. */
function peopleOn({ db, actor }: Context, finding: FindingRow): Promise<Participant[]> {
  const known = anyOf(ne(users.accountType, 'staff'), engineersOf(finding, actor.today));
  return db
    .select({ id: users.id, name: users.name, accountType: users.accountType })
    .from(users)
    .where(allOf(participantsOf(finding, actor.today), actor.accountType !== 'staff' && known))
    .orderBy(users.name);
}

function mentions(text: string, name: string): boolean {
  const [, ...afterEach] = text.toLowerCase().split(`@${name.toLowerCase()}`);
  return afterEach.some((rest) => !/^[\p{L}\p{N}]/u.test(rest));
}

export async function addComment(work: Work, findingId: string, input: NewComment): Promise<{ id: string }> {
  const finding = await loadFindingAsInsider(work, findingId);
  if (input.internal && work.actor.accountType !== 'staff')
    throw forbidden(t('Only the firm writes internal comments.'));
  // What was said about a draft must not surface with its publication.
  const internal = input.internal || finding.publishedAt === null;
  const { projectId, customerId } = finding;
  const values = { findingId, projectId, customerId, authorId: work.actor.userId, text: input.text, internal };
  const repeated = await justMade(work, findingComments, values);
  if (repeated) return repeated;
  const comment = await commentResource.insert(work, values);

  const audience = internal ? eq(users.accountType, 'staff') : ne(users.accountType, 'vendor');
  const people = input.text.includes('@') ? await peopleOn(work, finding) : [];
  const named = people.filter(({ name }) => mentions(input.text, name)).map(({ id }) => id);
  if (named.length > 0)
    await raiseAlert(work, finding, 'mentioned', {
      among: allOf(audience, inArray(users.id, named)),
      personally: named,
    });
  await raiseAlert(work, finding, 'commented', { among: allOf(audience, notInArray(users.id, named)) });
  return comment;
}

export default {
  live: [commentResource],
  routes: [
    listRoute(commentResource, { path: 'findings', scope: findingScope, link: findingComments.findingId }),
    recordCommand(
      commentResource,
      commentCalls['POST /findings/:id/comments'],
      {
        roles: FIXERS,
        subject: findingScope,
      },
      addComment,
    ),
    removal(
      commentCalls['DELETE /comments/:id'],
      { roles: FIXERS, subject: commentScope },
      async ({ work, params }) => {
        const comment = await commentScope.lock(work, params.id);
        if (comment.authorId !== work.actor.userId) throw forbidden(t('Only its author can delete a comment.'));
        await commentResource.remove(work, comment);
        return {};
      },
    ),
    read(
      commentCalls['GET /findings/:id/people'],
      {
        roles: FIXERS,
        subject: findingScope,
      },
      async ({ context, params }) => ({
        people: await peopleOn(context, await loadFindingAsInsider(context, params.id)),
      }),
    ),
  ],
} satisfies Module;
