import { desc, eq, inArray } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import type { FindingStatus } from '@contract/lifecycles/findings';
import { imageIdsIn } from '@contract/markdown';
import type { ScopeEntry } from '@contract/schemas/assessments';
import type { Branding } from '@contract/schemas/company';
import { worstFirst } from '@contract/severity';
import { brandingFor } from '../../access/firm';
import type { Context } from '../../platform/context';
import { allOf, among, jsonRows, lookUp, selectable, theRow } from '../../platform/database/sql';
import { authorizations, bookings, REPORT_TEXTS, type AssessmentRow } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { uploads } from '../../schema/files';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  wordingOf,
  type Wording,
} from '../../schema/findings';
import { users } from '../../schema/users';

export interface ReportedFinding extends Wording {
  reference: string;
  status: FindingStatus;
  locations: { asset: string; place: string }[];
}

/** All that a report says. It is stored, so a later version must still read this shape. */
export interface ReportDocument extends Pick<
  AssessmentRow,
  'name' | 'startsOn' | 'endsOn' | (typeof REPORT_TEXTS)[number]
> {
  customer: string;
  branding: Branding;
  isDraft: boolean;
  issuedOn: CalendarDate;
  engineers: string[];
  targets: ScopeEntry[];
  exclusions: string;
  findings: ReportedFinding[];
  /** Storage keys by upload id. */
  images: Record<string, string>;
}

async function reportedFindings(
  { db }: Context,
  assessmentId: string,
): Promise<{ reported: ReportedFinding[]; imageIds: string[] }> {
  const locations = jsonRows<ReportedFinding['locations'][number]>(
    findingLocations,
    { asset: lookUp(assets.address, assets, eq(assets.id, findingLocations.assetId)), place: findingLocations.place },
    allOf(eq(findingLocations.findingId, findings.id), eq(findingLocations.inDraft, true)),
    findingLocations.sequence,
  );
  const rows = await db
    .select({
      revision: findingRevisions,
      reference: findings.reference,
      status: findings.status,
      locations: selectable(locations),
    })
    .from(assessmentFindings)
    .innerJoin(findings, eq(findings.id, assessmentFindings.findingId))
    .innerJoin(findingRevisions, eq(findingRevisions.id, findings.currentRevisionId))
    .where(allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.included, true)))
    .orderBy(assessmentFindings.position);
  return {
    reported: rows
      .map(({ revision, ...rest }) => ({ ...wordingOf(revision), ...rest }))
      .toSorted((a, b) => worstFirst(a.severity, b.severity)),
    imageIds: rows.flatMap(({ revision }) => revision.imageIds),
  };
}

/** The caller has checked that the actor may read this assessment's content. */
export async function buildDocument(
  context: Context,
  assessment: AssessmentRow,
  isDraft: boolean,
): Promise<ReportDocument> {
  const { db, actor } = context;
  const { id, name, startsOn, endsOn, executiveSummary, scope, methodology, limitations, customerId } = assessment;
  const { reported, imageIds } = await reportedFindings(context, id);
  const shown = [...imageIds, ...REPORT_TEXTS.flatMap((field) => imageIdsIn(assessment[field]))];
  const images = await db
    .select()
    .from(uploads)
    .where(allOf(eq(uploads.projectId, assessment.projectId), inArray(uploads.id, shown)));
  const [signed] = await db
    .select()
    .from(authorizations)
    .where(eq(authorizations.assessmentId, id))
    .orderBy(desc(authorizations.sequence))
    .limit(1);
  const engineers = await db
    .select()
    .from(users)
    .where(among(users.id, bookings.userId, eq(bookings.assessmentId, id)))
    .orderBy(users.name);
  return {
    ...{ name, startsOn, endsOn, executiveSummary, scope, methodology, limitations, isDraft },
    customer: theRow(await db.select().from(customers).where(eq(customers.id, customerId))).name,
    branding: await brandingFor(db, { customerId }),
    issuedOn: actor.today,
    engineers: engineers.map((engineer) => engineer.name),
    targets: signed?.scope ?? [],
    exclusions: signed?.exclusions ?? '',
    findings: reported,
    images: Object.fromEntries(images.map((upload) => [upload.id, upload.storageKey])),
  };
}
