import { eq, sql } from 'drizzle-orm';
import type { OutlineChanges, OutlineEntry } from '@contract/schemas/desk';
import { worstFirst } from '@contract/severity';
import type { Context, Work } from '../../platform/context';
import { allOf, inBatches } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { assessmentFindings, findings } from '../../schema/findings';

/** A report's findings in its order: worst first, and within a severity as the team arranged them. */
export async function outlineOf({ db }: Context, assessmentId: string): Promise<OutlineEntry[]> {
  const { id, reference, title, severity, writing } = findings;
  const rows = await db
    .select({ id, reference, title, severity, writing, included: assessmentFindings.included })
    .from(assessmentFindings)
    .innerJoin(findings, eq(id, assessmentFindings.findingId))
    .where(eq(assessmentFindings.assessmentId, assessmentId))
    .orderBy(assessmentFindings.position, findings.number);
  return rows.toSorted((a, b) => worstFirst(a.severity, b.severity));
}

/** Rearranges the findings of an assessment that the caller has locked. Returns the outline as it was. */
export async function arrangeOutline(
  work: Work,
  assessmentId: string,
  { items, include, exclude }: OutlineChanges,
): Promise<OutlineEntry[]> {
  const before = await outlineOf(work, assessmentId);
  const wasIncluded = new Map(before.map(({ id, included }) => [id, included]));
  if ([...items, ...include, ...exclude].some((id) => !wasIncluded.has(id))) throw notFound('finding');
  const moved = new Set(items);
  const next = moved.values();
  const places = before.map((entry, position) => {
    const id = moved.has(entry.id) ? (next.next().value as string) : entry.id;
    const included = include.includes(id) || (wasIncluded.get(id) === true && !exclude.includes(id));
    return sql`(${id}::uuid, ${position}::int, ${included}::boolean)`;
  });
  await inBatches(places, (batch) =>
    work.db
      .update(assessmentFindings)
      .set({ position: sql`wanted.place`, included: sql`wanted.is_in` })
      .from(sql`(values ${sql.join(batch, sql`, `)}) wanted(id, place, is_in)`)
      .where(
        allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.findingId, sql`wanted.id`)),
      ),
  );
  return before;
}
