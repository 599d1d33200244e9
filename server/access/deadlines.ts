import { eq } from 'drizzle-orm';
import type { Deadlines } from '@contract/schemas/deadlines';
import type { Context } from '../platform/context';
import { theRow } from '../platform/database/sql';
import { customers } from '../schema/companies';
import { loadFirm } from './firm';

export async function deadlinesOf({ db }: Context, customerId: string): Promise<Deadlines> {
  const { own } = theRow(
    await db.select({ own: customers.fixDeadlines }).from(customers).where(eq(customers.id, customerId)),
  );
  return own ?? { ...(await loadFirm(db)).settings.fixDeadlineDays, byCriticality: {} };
}
