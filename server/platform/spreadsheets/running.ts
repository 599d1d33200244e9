import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { desc, eq, gt, lte } from 'drizzle-orm';
import { integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { addMilliseconds, type Instant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { ImportProgress } from '@contract/schemas/lists';
import type { Context, Work } from '../context';
import { instant } from '../database/columns';
import { allOf } from '../database/sql';
import { conflict } from '../errors';

/** The imports of lists that are being written, which take many transactions. */
export const runningImports = pgTable('running_imports', {
  /** The call and the record that the rows go under. One import at a time has it. */
  place: text().primaryKey(),
  runId: uuid().notNull(),
  userId: uuid().notNull(),
  done: integer().notNull(),
  total: integer().notNull(),
  touchedAt: instant().notNull(),
});

const LOOK_AGAIN_MS = 200;

/** One that has not moved since then went down with its process. */
const givenUpAt = (now: Instant): Instant => addMilliseconds(now, -20_000);

/** Waits for any other import into the same place, so that two of one file do not each write a part of it. */
export async function importAlone(
  { db, actor, runtime }: Context,
  place: string,
  total: number,
  task: (advance: (work: Work, done: number) => Promise<void>) => Promise<void>,
): Promise<void> {
  const runId = randomUUID();
  const isOurs = eq(runningImports.runId, runId);
  for (;;) {
    const run = { runId, userId: actor.userId, done: 0, total, touchedAt: runtime.clock.now() };
    const setWhere = lte(runningImports.touchedAt, givenUpAt(run.touchedAt));
    const claimed = await db
      .insert(runningImports)
      .values({ place, ...run })
      .onConflictDoUpdate({ target: runningImports.place, set: run, setWhere })
      .returning();
    if (claimed.length > 0) break;
    await sleep(LOOK_AGAIN_MS);
  }
  try {
    await task(async (work, done) => {
      const held = await work.db.update(runningImports).set({ done, touchedAt: work.now }).where(isOurs).returning();
      if (held.length === 0) throw conflict(t('Another import took over. Send the file again to add what is missing.'));
    });
  } finally {
    await db.delete(runningImports).where(isOurs);
  }
}

export async function progressOf({ db, actor, now }: Context): Promise<ImportProgress | null> {
  const { done, total, userId, touchedAt } = runningImports;
  const [progress] = await db
    .select({ done, total })
    .from(runningImports)
    .where(allOf(eq(userId, actor.userId), gt(touchedAt, givenUpAt(now))))
    .orderBy(desc(touchedAt));
  return progress ?? null;
}
