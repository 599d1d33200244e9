import { eq, type SQL } from 'drizzle-orm';
import { actsAs, holdsRole } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { ALL_ROWS, among, anyOf } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { assets } from '../schema/assets';
import { projectAssets, projects } from '../schema/projects';
import { isConfirmedClientOf, isOnTeam, seesProgress, type Owned } from './standing';

export const ownProject: Owned = { projectId: projects.id, customerId: projects.customerId };

/** The team and the customer's own people, who see scope and staffing as well as progress. */
export function isInsider(actor: Actor, row: Owned): SQL<boolean> {
  return anyOf(isOnTeam(actor, row.projectId), isConfirmedClientOf(actor, row));
}

export const projectScope = defineScope('project', projects, (actor) => seesProgress(actor, ownProject));
/** The projects that the actor works on. */
export const teamProjectScope = defineScope('project', projects, (actor) => isOnTeam(actor, projects.id));

export const assetScope = defineScope('asset', assets, (actor) => {
  if (actsAs(actor, 'manager')) return ALL_ROWS;
  if (holdsRole(actor, 'customer-admin') && actor.confirmed) return eq(assets.customerId, actor.companyId);
  return among(assets.id, projectAssets.assetId, isInsider(actor, projectAssets));
});
