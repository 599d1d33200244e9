import { t } from '@contract/i18n';
import { inQuotes, listOf } from '@contract/text';
import { eq } from 'drizzle-orm';
import { findingCalls } from '@contract/calls/findings';
import { TEAM } from '@contract/roles';
import { loadFields, unfilledFields } from '../../access/finding-fields';
import { findingScope } from '../../access/findings';
import { fieldsOfType, loadType } from '../../access/report-types';
import { assessmentOfFinding } from '../../access/report-values';
import { isOnTeam } from '../../access/standing';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { recordCommand } from '../../platform/resource/routes';
import { findingLocations, findings, type FindingRow } from '../../schema/findings';
import { findingResource } from './resource';

async function markReady(work: Work, id: string): Promise<FindingRow> {
  const finding = await findingScope.lock(work, id);
  if (!(await work.db.$count(findings, allOf(eq(findings.id, id), isOnTeam(work.actor, findings.projectId)))))
    throw forbidden(t("Only the project's team can mark a finding ready."));
  if (finding.writing !== 'draft')
    throw conflict(
      t('This finding is in the state “{writing}”, so it cannot be marked ready.', { writing: finding.writing }),
    );
  const { look } = await loadType(work.db, (await assessmentOfFinding(work.db, id)).reportTypeId);
  const locations = await work.db.$count(
    findingLocations,
    allOf(eq(findingLocations.findingId, id), eq(findingLocations.inDraft, true)),
  );
  const missing = unfilledFields(fieldsOfType(look, await loadFields(work.db)), finding, locations);
  if (missing.length > 0)
    throw conflict(
      t('Fill in {missing} first. Your firm requires it.', {
        missing: listOf(missing.map(({ label }) => inQuotes(label))),
      }),
    );
  return findingResource.save(work, finding, { writing: 'ready' }, 'readied');
}

export const readyRoute = recordCommand(
  findingResource,
  findingCalls['POST /findings/:id/ready'],
  { roles: TEAM },
  markReady,
);
