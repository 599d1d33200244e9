import { eq, inArray, max, sql, type SQL } from 'drizzle-orm';
import { assetRecords } from '@contract/records/assets';
import { actsAs, TEAM } from '@contract/roles';
import { assetScope } from '../../access/assets';
import { findingScope, isOpenOn } from '../../access/findings';
import { isInsider } from '../../access/projects';
import type { Actor } from '../../platform/actor';
import { allOf, among, anyOf, countRows, jsonRows, lookUp, referenceTo, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments, authorizations } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { findingLocations, findings } from '../../schema/findings';
import { projectAssets, projects } from '../../schema/projects';

export const KEEPERS = ['manager', 'customer-admin'] as const;

/** The reader's own projects that have the asset in scope. */
const scopesOf = (actor: Actor): SQL => allOf(eq(projectAssets.assetId, assets.id), isInsider(actor, projectAssets));

const namesIt = sql`${authorizations.scope} @> jsonb_build_array(jsonb_build_object('assetId', ${assets.id}))`;
export const signedFor = someRow(authorizations, allOf(eq(authorizations.assessmentId, assessments.id), namesIt));

/** A signature or a finding stands on its address. */
export const isSettled = anyOf(
  someRow(assessments, allOf(eq(assessments.customerId, assets.customerId), signedFor)),
  someRow(findingLocations, eq(findingLocations.assetId, assets.id)),
);

export const assetResource = defineResource(assetRecords, {
  scope: assetScope,
  computed: (actor) => ({
    customer: referenceTo(customers, assets.customerId),
    projects: jsonRows(
      projects,
      { id: projects.id, name: projects.name },
      among(projects.id, projectAssets.projectId, scopesOf(actor)),
      projects.name,
    ),
    openFindings: countRows(findings, allOf(isOpenOn(actor, assets.id), findingScope.where(actor))),
    isSettled,
    lastTestedOn: lookUp<string | null>(
      max(assessments.endsOn),
      assessments,
      allOf(
        among(assessments.projectId, projectAssets.projectId, scopesOf(actor)),
        inArray(assessments.stage, ['draft', 'delivered', 'closed']),
        signedFor,
      ),
    ),
  }),
  isSearchIndexed: true,
  filterBy: {
    projectId: (id: string, actor) =>
      among(assets.id, projectAssets.assetId, allOf(eq(projectAssets.projectId, id), isInsider(actor, projectAssets))),
  },
  can: ({ retired, isSettled }, actor) => [
    ...(actsAs(actor, ...TEAM, 'customer-admin') ? ['edit'] : []),
    ...(actsAs(actor, 'manager') ? [...(retired ? [] : ['scope']), 'delete'] : []),
    ...(actsAs(actor, ...KEEPERS) ? [retired ? 'restore' : 'retire', ...(isSettled ? [] : ['correct'])] : []),
  ],
});
