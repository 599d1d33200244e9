import { desc, eq, isNotNull, lt, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { formatDate, formatDateRange, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { ReportValues } from '@contract/placeholders';
import type { Branding } from '@contract/schemas/company';
import type { TypeLook } from '@contract/schemas/report-types';
import type { Severity } from '@contract/severity';
import { listOf } from '@contract/text';
import type { Context } from '../platform/context';
import type { Db } from '../platform/database/database';
import { allOf, among, theRow } from '../platform/database/sql';
import { inLanguage } from '../platform/language';
import { assessments, bookings, type AssessmentRow } from '../schema/assessments';
import { customers } from '../schema/companies';
import { reportDocuments } from '../schema/files';
import { assessmentFindings, findings } from '../schema/findings';
import { projects } from '../schema/projects';
import { users } from '../schema/users';
import { brandingFor } from './firm';
import { loadTypeFor } from './report-types';
import { loadWords } from './words';

/** What a report's placeholders are filled from. */
export interface ReportFacts extends Pick<AssessmentRow, 'name' | 'startsOn' | 'endsOn' | 'language'> {
  customer: string;
  project: string;
  branding: Branding;
  look: TypeLook;
  isDraft: boolean;
  issuedOn: CalendarDate;
  engineers: string[];
  findings: { severity: Severity }[];
}

export const testDatesOf = ({ startsOn, endsOn }: Pick<ReportFacts, 'startsOn' | 'endsOn'>): string =>
  startsOn && endsOn ? formatDateRange(startsOn, endsOn) : '';

export const valuesOf = (facts: ReportFacts, edition: number): ReportValues =>
  inLanguage(facts.language, () => spokenValues(facts, edition));

function spokenValues(facts: ReportFacts, edition: number): ReportValues {
  const { name, customer, project, branding, look } = facts;
  const counted = (severity: Severity): string =>
    String(facts.findings.filter((each) => each.severity === severity).length);
  return {
    ...{ customer, project, title: name, assessment: name, firm: branding.displayName },
    ...{ documentType: look.documentType, classification: look.classification },
    version: facts.isDraft ? t('{edition} (draft)', { edition }) : String(edition),
    date: formatDate(facts.issuedOn),
    testDates: testDatesOf(facts),
    testers: listOf(facts.engineers),
    footer: branding.reportFooter || t('Prepared for {customer}.', { customer }),
    findingCount: String(facts.findings.length),
    ...{ criticalCount: counted('critical'), highCount: counted('high'), mediumCount: counted('medium') },
    ...{ lowCount: counted('low'), infoCount: counted('info') },
  };
}

export async function loadFacts(
  { db, actor }: Context,
  assessment: AssessmentRow,
  isDraft = false,
): Promise<ReportFacts> {
  const { id, name, startsOn, endsOn, language, customerId, projectId } = assessment;
  const branding = await brandingFor(db, { customerId });
  const names = await db
    .select({ customer: customers.name, project: projects.name })
    .from(projects)
    .innerJoin(customers, eq(customers.id, projects.customerId))
    .where(eq(projects.id, projectId));
  const isBooked = among(users.id, bookings.userId, eq(bookings.assessmentId, id));
  const included = allOf(eq(assessmentFindings.assessmentId, id), eq(assessmentFindings.included, true));
  return {
    ...{ name, startsOn, endsOn, language, isDraft, issuedOn: actor.today, ...theRow(names) },
    branding: { ...branding, reportFooter: (await loadWords(db, language)).of(branding.reportFooter) },
    look: (await loadTypeFor(db, assessment)).look,
    engineers: (await db.select({ name: users.name }).from(users).where(isBooked).orderBy(users.name)).map(
      (user) => user.name,
    ),
    findings: await db
      .select({ severity: findings.severity })
      .from(findings)
      .where(among(findings.id, assessmentFindings.findingId, included)),
  };
}

/** As they would be if the report were approved now. */
export async function loadValues(context: Context, assessment: AssessmentRow): Promise<ReportValues> {
  const approved = allOf(eq(reportDocuments.assessmentId, assessment.id), isNotNull(reportDocuments.edition));
  return valuesOf(await loadFacts(context, assessment), (await context.db.$count(reportDocuments, approved)) + 1);
}

const serviceOf = (lineId: SQLWrapper): SQL =>
  sql`(select line.service_id from subscription_lines line where line.id = ${lineId})`;

/** The project's last delivered round before this one, unless it tested another service. */
export async function previousRound(
  db: Db,
  { projectId, number, subscriptionLineId }: AssessmentRow,
): Promise<AssessmentRow | undefined> {
  const isAlike = sql`coalesce(${serviceOf(assessments.subscriptionLineId)} = ${serviceOf(sql`${subscriptionLineId}::uuid`)}, true)`;
  const [previous] = await db
    .select()
    .from(assessments)
    .where(
      allOf(
        eq(assessments.projectId, projectId),
        lt(assessments.number, number),
        isNotNull(assessments.deliveredAt),
        isAlike,
      ),
    )
    .orderBy(desc(assessments.number))
    .limit(1);
  return previous;
}

/** The assessment in which a finding is being written: the last that it was given a place in. */
export async function assessmentOfFinding(db: Db, findingId: string): Promise<AssessmentRow> {
  const holdsIt = among(assessments.id, assessmentFindings.assessmentId, eq(assessmentFindings.findingId, findingId));
  return theRow(
    await db
      .select()
      .from(assessments)
      .where(holdsIt)
      .orderBy(sql`${assessments.startsOn} is null`, desc(assessments.number))
      .limit(1),
  );
}
