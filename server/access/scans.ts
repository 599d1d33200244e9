import { eq } from 'drizzle-orm';
import { allOf, among } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { observations, scans } from '../schema/scans';
import { isOnTeam } from './standing';

export const scanScope = defineScope('scan', scans, (actor) => isOnTeam(actor, scans.projectId));

/** Observations are stored in batches, and stay hidden until their whole scan is in. */
export const observationScope = defineScope('observation', observations, (actor) =>
  allOf(isOnTeam(actor, observations.projectId), among(observations.scanId, scans.id, eq(scans.status, 'done'))),
);
