import { eq, lte, sql } from 'drizzle-orm';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import type { Context, Work } from '../../platform/context';
import type { Routine } from '../../platform/jobs/job';
import { reportDocuments } from '../../schema/files';
import { retiredLogos, type StoredBranding } from '../../schema/firm';

// The wait covers a report that is being frozen with the logo at this moment.
const inADay = ({ runtime }: Context): string => addMilliseconds(runtime.clock.now(), DAY_MS);

export async function retireLogo(work: Work, { logoKey }: StoredBranding): Promise<void> {
  if (logoKey)
    await work.db
      .insert(retiredLogos)
      .values({ logoKey, checkAt: inADay(work) })
      .onConflictDoNothing();
}

export const removeRetiredLogos: Routine = {
  name: 'remove-retired-logos',
  async run(context) {
    const { db, runtime } = context;
    for (const { logoKey } of await db
      .select()
      .from(retiredLogos)
      .where(lte(retiredLogos.checkAt, runtime.clock.now()))) {
      const isThis = eq(retiredLogos.logoKey, logoKey);
      const showsIt = sql`strpos(${reportDocuments.content}::text, ${logoKey}) > 0`;
      const [report] = await db.select({ id: reportDocuments.id }).from(reportDocuments).where(showsIt).limit(1);
      if (report) {
        await db
          .update(retiredLogos)
          .set({ checkAt: inADay(context) })
          .where(isThis);
      } else {
        await runtime.files.remove(logoKey);
        await db.delete(retiredLogos).where(isThis);
      }
    }
  },
};
