import { eq, isNotNull, isNull, type SQL } from 'drizzle-orm';
import { actsAs } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { ALL_ROWS, allOf, among, anyOf } from '../platform/database/sql';
import { chatParticipants, chats } from '../schema/chat';
import { defineOwnedScope } from './deletions';
import { isInsider } from './projects';
import { isOnTeam } from './standing';

/** Sales answers sales chats. A project's chats go to its team, which includes the managers. */
export function answersChat(actor: Actor): SQL {
  return anyOf(
    actsAs(actor, 'sales') && isNull(chats.projectId),
    allOf(isNotNull(chats.projectId), isOnTeam(actor, chats.projectId)),
  );
}

/** The chats in which the actor's own row matches. */
export function standsIn(actor: Actor, standing: SQL): SQL {
  return among(chats.id, chatParticipants.chatId, allOf(eq(chatParticipants.userId, actor.userId), standing));
}

/** A transcript is for managers and admins, and for those who took part while they have its project. */
export const chatScope = defineOwnedScope('chat', chats, (actor) => {
  if (actsAs(actor, 'manager')) return ALL_ROWS;
  return allOf(
    anyOf(eq(chats.startedById, actor.userId), standsIn(actor, isNotNull(chatParticipants.joinedAt))),
    anyOf(isNull(chats.projectId), isInsider(actor, chats)),
  );
});

/** The open chats that a member of staff may act on, whether or not they have joined. */
export const answerableChatScope = defineOwnedScope('chat', chats, (actor) =>
  allOf(isNull(chats.endedAt), answersChat(actor)),
);
