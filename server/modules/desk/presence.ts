import { eq, lt, ne } from 'drizzle-orm';
import { z } from 'zod';
import { addMilliseconds } from '@contract/dates';
import { Reference } from '@contract/schemas/common';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { findingScope } from '../../access/findings';
import { WRITERS } from '../../access/writing';
import type { Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { command, type Route } from '../../platform/http/route';
import { users } from '../../schema/users';
import { presences } from '../../schema/writing';

const GONE_AFTER_MS = 20_000;

async function announce(
  { db, actor, now }: Work,
  { id: recordId, customerId }: { id: string; customerId: string },
): Promise<{ people: Reference[] }> {
  await db
    .insert(presences)
    .values({ recordId, customerId, userId: actor.userId, seenAt: now })
    .onConflictDoUpdate({ target: [presences.recordId, presences.userId], set: { seenAt: now } });
  const here = eq(presences.recordId, recordId);
  await db.delete(presences).where(allOf(here, lt(presences.seenAt, addMilliseconds(now, -GONE_AFTER_MS))));
  const people = await db
    .select({ id: users.id, name: users.name })
    .from(users)
    .where(allOf(among(users.id, presences.userId, here), ne(users.id, actor.userId)))
    .orderBy(users.name);
  return { people };
}

const spec = {
  summary: 'Say that you have this open in the editor, and learn who else has',
  roles: WRITERS,
  isBackground: true,
  reply: { people: z.array(Reference) },
};

export const presenceRoutes: Route[] = [
  command('/findings/:id/presence', { ...spec, subject: findingScope }, async ({ work, params }) =>
    announce(work, await findingScope.load(work, params.id)),
  ),
  command('/assessments/:id/presence', { ...spec, subject: assessmentScope }, async ({ work, params }) =>
    announce(work, await loadAssessmentContent(work, params.id)),
  ),
];
