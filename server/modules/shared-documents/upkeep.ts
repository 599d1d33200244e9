import { eq, like, not, type SQL } from 'drizzle-orm';
import type { Context, Runtime } from '../../platform/context';
import { allOf, someRow } from '../../platform/database/sql';
import { ApiError } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { sharedDocuments, sharedUpdates } from '../../schema/shared-documents';
import { documentNamed, type DocumentKinds, type DocumentRef } from './kind';
import type { Reconciled, ReconcileOptions } from './reconcile';

/** The editor's schema is loaded when someone first writes, not when the portal starts. */
export const settle = async (runtime: Runtime, ref: DocumentRef, options?: ReconcileOptions): Promise<Reconciled> =>
  (await import('./reconcile')).reconcile(runtime, ref, options);

/** Writes to their records all that has been typed in these documents. */
export async function settleAll({ db, runtime }: Context, kinds: DocumentKinds, which?: SQL): Promise<void> {
  const typedIn = await db
    .selectDistinct({ name: sharedDocuments.name })
    .from(sharedUpdates)
    .innerJoin(sharedDocuments, eq(sharedDocuments.name, sharedUpdates.document))
    .where(which);
  for (const { name } of typedIn)
    await settle(runtime, documentNamed(kinds, name)).catch((error: unknown) => {
      // Its record is gone.
      if (!(error instanceof ApiError)) throw error;
    });
}

export async function removeOrphans({ db }: Context, kinds: DocumentKinds, which?: SQL): Promise<void> {
  for (const [name, { table }] of Object.entries(kinds)) {
    const isOrphan = not(someRow(table, eq(table.id, sharedDocuments.recordId)));
    await db.delete(sharedDocuments).where(allOf(which, like(sharedDocuments.name, `${name}:%`), isOrphan));
  }
}

/** For what a process left behind when it died. */
export const upkeepOf = (kinds: DocumentKinds): Routine => ({
  name: 'settle-shared-documents',
  async run(context) {
    await removeOrphans(context, kinds);
    await settleAll(context, kinds);
  },
});
