import { eq, sql, type SQL } from 'drizzle-orm';
import { scanLifecycle } from '@contract/lifecycles/scans';
import { TEAM } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { Observation, ObservationDetails, Scan } from '@contract/schemas/scans';
import { assetScope } from '../../access/assets';
import { assetHoldsSubject, isOutsideScope, observationScope, scanScope } from '../../access/scans';
import { allOf, among, referenceTo, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { projects } from '../../schema/projects';
import { observations, scans, scanSubjects } from '../../schema/scans';
import { users } from '../../schema/users';

export const scanResource = defineResource({
  name: 'scan',
  plural: 'scans',
  scope: scanScope,
  readers: TEAM,
  computed: () => ({
    customer: referenceTo(customers, scans.customerId),
    project: referenceTo(projects, scans.projectId),
    createdBy: referenceTo(users, scans.createdById),
  }),
  views: [Scan],
  search: ['name', 'customer', 'project'],
  filters: ['projectId', 'customerId', 'status', 'format'],
  namedFilters: {
    assetId: {
      value: Id,
      where(id: string, actor) {
        const isAsset = someRow(
          assets,
          allOf(
            eq(assets.id, id),
            assetScope.where(actor),
            eq(assets.customerId, scanSubjects.customerId),
            assetHoldsSubject,
          ),
        );
        return allOf(eq(scans.status, 'done'), among(scans.id, scanSubjects.scanId, isAsset));
      },
    },
  },
  sort: ['-createdAt', 'name', 'project', 'status'],
  exported: ['name', 'customer', 'project', 'format', 'status', 'error', 'createdBy', 'createdAt'],
  can: (scan, actor) =>
    scanLifecycle.open(scan.status, actor).filter((move) => move !== 'matchColumns' || scan.columns),
});

// An observation that is gone has no texts in the scan that missed it.
const NO_DETAILS: ObservationDetails = {
  description: '',
  remediation: '',
  evidence: '',
  request: '',
  response: '',
  references: [],
  cvssVector: null,
  cwe: null,
};
export const detailsOfObservation = sql<ObservationDetails>`${JSON.stringify(NO_DETAILS)}::text::jsonb || coalesce(
  (select coalesce(shared.details, '{}') || own.details from observation_details own
    left join observation_details shared on shared.scan_id = own.scan_id and shared.id = own.like_id
    where own.scan_id = ${observations.scanId} and own.id = ${observations.id}), '{}')`;
const details: Record<string, SQL> = Object.fromEntries(
  Object.keys(NO_DETAILS).map((name) => [name, sql`(${detailsOfObservation}) -> ${name}::text`]),
);

const ownSubject = allOf(eq(scanSubjects.scanId, observations.scanId), eq(scanSubjects.subject, observations.subject));

export const observationResource = defineResource({
  name: 'observation',
  plural: 'observations',
  scope: observationScope,
  readers: TEAM,
  computed: () => ({
    ...details,
    inScope: sql`not ${someRow(scanSubjects, allOf(ownSubject, isOutsideScope(observations.projectId)))}`,
  }),
  views: [Observation],
  search: ['title', 'host', 'place', 'ruleId'],
  filters: ['severity', 'status', 'change', 'ruleId', 'host', 'inScope'],
  sort: ['-severity', 'title', 'host', 'status'],
  exported: [
    'title',
    'severity',
    'host',
    'place',
    'ruleId',
    'inScope',
    'change',
    'status',
    'description',
    'remediation',
    'evidence',
  ],
});
