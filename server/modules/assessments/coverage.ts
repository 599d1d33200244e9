import { desc, eq, sql, type SQL } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import { allOf, anyOf, jsonObject, jsonRows, lookUp, onlyWhere, someRow } from '../../platform/database/sql';
import { assessments, authorizationFiles, authorizations } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { projectAssets } from '../../schema/projects';

// What has been signed for a row of `assessments`, and whether that covers its plan.

const ofAssessment = eq(authorizations.assessmentId, assessments.id);
const newestFirst = desc(authorizations.sequence);
const ofLatest = <Value>(value: SQL): SQL<Value> => lookUp(value, authorizations, ofAssessment, newestFirst);

const { id, scope, exclusions, sourceAddresses, emergencyContact, startsOn, endsOn, signerName } = authorizations;
const signature = {
  ...{ id, startsOn, endsOn, signerName },
  signedAt: authorizations.createdAt,
  paperSignedOn: authorizations.paperSignedOn,
  url: onlyWhere(
    someRow(authorizationFiles, eq(authorizationFiles.authorizationId, id)),
    sql`'/api/authorizations/' || ${id} || '/file'`,
  ),
  paperUrl: sql`'/api/uploads/' || ${authorizations.paperUploadId} || '/file'`,
};

export const latestAuthorization = ofLatest(
  jsonObject({ ...signature, scope, exclusions, sourceAddresses, emergencyContact }),
);
export const signatures = jsonRows(authorizations, signature, ofAssessment, newestFirst);

const isUnsigned = allOf(
  eq(projectAssets.projectId, assessments.projectId),
  sql`${projectAssets.assetId} not in (select (entry ->> 'assetId')::uuid from jsonb_array_elements(${scope}) entry)`,
  // After a merge of customers, the asset that was signed for may be another record with the same address.
  sql`${lookUp(assets.address, assets, eq(assets.id, projectAssets.assetId))} not in (select entry ->> 'address' from jsonb_array_elements(${scope}) entry)`,
);
// Once testing is over, what the project's scope has become since does not matter.
const isOver = sql`${assessments.stage} not in ('scheduled', 'testing')`;
const coversThePlan = anyOf(
  isOver,
  sql`${startsOn} <= ${assessments.startsOn} and ${endsOn} >= ${assessments.endsOn} and not ${someRow(projectAssets, isUnsigned)}`,
);

export const isAuthorized = sql<boolean>`coalesce(${ofLatest(coversThePlan)}, false)`;

/** The one rule for starting, which the page and the move both ask. */
export const mayStartOn = (day: CalendarDate): SQL<boolean> =>
  sql`coalesce(${ofLatest(allOf(coversThePlan, sql`${day} between ${startsOn} and ${endsOn}`))}, false)`;

const addedSince = ofLatest(
  sql`(select jsonb_agg(${projectAssets.assetId}) from ${projectAssets} where ${isUnsigned})`,
);
export const unauthorizedAssetIds = sql<string[]>`coalesce(${onlyWhere(sql`not (${isOver})`, addedSince)}, '[]')`;
