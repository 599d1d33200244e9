import { ReportLook } from '@contract/schemas/reports';
import type { Db } from '../../platform/database/database';
import { reportSettings } from '../../schema/files';

export type StoredLook = Pick<
  typeof reportSettings.$inferSelect,
  'version' | 'templateName' | 'templateStorageKey' | 'templateUploadedAt'
> & {
  look: ReportLook;
};

/** A firm that has changed nothing has no row. */
export async function loadLook(db: Db): Promise<StoredLook> {
  const [row] = await db.select().from(reportSettings);
  const none = { version: 1, templateName: null, templateStorageKey: null, templateUploadedAt: null };
  return { ...(row ?? none), look: ReportLook.parse(row?.look ?? {}) };
}
