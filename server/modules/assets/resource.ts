import { eq, inArray, max, sql, type SQL } from 'drizzle-orm';
import { actsAs, CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { Asset, AssetChanges } from '@contract/schemas/assets';
import { Id } from '@contract/schemas/common';
import { assetScope } from '../../access/assets';
import { findingScope, locatesFinding } from '../../access/findings';
import { isInsider } from '../../access/projects';
import type { Actor } from '../../platform/actor';
import { allOf, among, countRows, jsonRows, lookUp, referenceTo, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments, authorizations } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { findings } from '../../schema/findings';
import { projectAssets, projects } from '../../schema/projects';

/** The reader's own projects that have the asset in scope. */
const scopesOf = (actor: Actor): SQL => allOf(eq(projectAssets.assetId, assets.id), isInsider(actor, projectAssets));

const signedFor = someRow(
  authorizations,
  allOf(
    eq(authorizations.assessmentId, assessments.id),
    sql`${authorizations.scope} @> jsonb_build_array(jsonb_build_object('assetId', ${assets.id}))`,
  ),
);

export const assetResource = defineResource({
  name: 'asset',
  plural: 'assets',
  scope: assetScope,
  readers: [...TEAM, ...CUSTOMER_ROLES],
  computed: (actor) => ({
    customer: referenceTo(customers, assets.customerId),
    projects: jsonRows(
      projects,
      { id: projects.id, name: projects.name },
      among(projects.id, projectAssets.projectId, scopesOf(actor)),
      projects.name,
    ),
    openFindings: countRows(
      findings,
      allOf(
        locatesFinding(actor, assets.id),
        findingScope.where(actor),
        inArray(findings.status, ['open', 'retest-requested']),
      ),
    ),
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
  views: [Asset],
  search: ['name', 'address', 'tags', 'owner', 'aliases'],
  searchText: ['name', 'address', 'tags', 'owner', 'aliases'],
  filters: ['customerId', 'type', 'criticality', 'environment', 'tags'],
  namedFilters: {
    projectId: {
      value: Id,
      where: (id: string, actor) =>
        among(
          assets.id,
          projectAssets.assetId,
          allOf(eq(projectAssets.projectId, id), isInsider(actor, projectAssets)),
        ),
    },
  },
  sort: ['address', 'name', 'type', 'customer', 'criticality', 'openFindings', 'lastTestedOn'],
  writes: { manager: AssetChanges, engineer: AssetChanges, 'customer-admin': AssetChanges },
  can: (_asset, actor) => [
    ...(actsAs(actor, ...TEAM, 'customer-admin') ? ['edit'] : []),
    ...(actsAs(actor, 'manager') ? ['scope', 'delete'] : []),
  ],
});
