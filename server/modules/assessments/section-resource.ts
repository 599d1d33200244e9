import { eq } from 'drizzle-orm';
import { sectionRecords } from '@contract/records/report-types';
import { sectionScope } from '../../access/outline';
import type { Work } from '../../platform/context';
import { defineResource } from '../../platform/resource/resource';
import { reportSections } from '../../schema/desk';

export const sectionResource = defineResource(sectionRecords, { scope: sectionScope, unversioned: ['position'] });

/** For a report that gets another type, whose order it then follows. */
export async function forgetOrder(work: Work, assessmentId: string): Promise<void> {
  await sectionResource.saveAll(work, eq(reportSections.assessmentId, assessmentId), { position: null }, 'ordered');
}
