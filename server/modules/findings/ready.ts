import { eq } from 'drizzle-orm';
import { TEAM } from '@contract/roles';
import { findingScope } from '../../access/findings';
import { isOnTeam } from '../../access/standing';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { recordCommand } from '../../platform/resource/routes';
import { findings, type FindingRow } from '../../schema/findings';
import { findingResource } from './resource';

async function markReady(work: Work, id: string): Promise<FindingRow> {
  const finding = await findingScope.lock(work, id);
  if (!(await work.db.$count(findings, allOf(eq(findings.id, id), isOnTeam(work.actor, findings.projectId)))))
    throw forbidden("Only the project's team can mark a finding ready.");
  if (finding.writing !== 'draft')
    throw conflict(`This finding is in the state “${finding.writing}”, so it cannot be marked ready.`);
  return findingResource.save(work, finding, { writing: 'ready' }, 'readied');
}

export const readyRoute = recordCommand(
  findingResource,
  '/findings/:id/ready',
  { summary: 'Mark a finding ready, so that a status update can publish it', roles: TEAM },
  markReady,
);
