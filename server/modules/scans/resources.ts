import { eq, sql, type SQL } from 'drizzle-orm';
import { scanLifecycle } from '@contract/lifecycles/scans';
import { observationRecords, scanRecords } from '@contract/records/scans';
import { ObservationDetails } from '@contract/schemas/scans';
import { assetScope } from '../../access/assets';
import { assetHoldsSubject, isOutsideTargets, observationScope, scanScope } from '../../access/scans';
import { allOf, among, referenceTo, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { projects } from '../../schema/projects';
import { observations, scans, scanSubjects } from '../../schema/scans';
import { users } from '../../schema/users';

export const scanResource = defineResource(scanRecords, {
  scope: scanScope,
  computed: () => ({
    customer: referenceTo(customers, scans.customerId),
    project: referenceTo(projects, scans.projectId),
    createdBy: referenceTo(users, scans.createdById),
  }),
  filterBy: {
    assetId(id: string, actor) {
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
  bookkeeping: ['progress', 'changes', 'triedPorts'],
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
const details = Object.fromEntries(
  Object.keys(NO_DETAILS).map((name) => [name, sql`(${detailsOfObservation}) -> ${name}::text`]),
) as Record<keyof ObservationDetails, SQL>;

const ownSubject = allOf(eq(scanSubjects.scanId, observations.scanId), eq(scanSubjects.subject, observations.subject));

export const observationResource = defineResource(observationRecords, {
  scope: observationScope,
  isStaged: true,
  keepsHistory: false,
  // A verdict is recorded once, on its scan, and `change` follows from the other scans.
  bookkeeping: ['status', 'findingId', 'change'],
  computed: () => ({
    ...details,
    inScope: sql`not ${someRow(scanSubjects, allOf(ownSubject, isOutsideTargets(observations.projectId)))}`,
  }),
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
