import { cwesInWords, isMarkdown, pathOf, valueInWords } from '@contract/finding-fields';
import { eq, ne, sql, type SQL } from 'drizzle-orm';
import {
  FINDING_SECTION_LABELS,
  FINDING_SECTIONS,
  FINDING_STATUS_LABELS,
  OPEN_STATUSES,
  type FindingSection,
  type FindingStatus,
} from '@contract/lifecycles/findings';
import type { RankedFinding } from '@contract/schemas/ai';
import { CRITICALITIES } from '@contract/schemas/assets';
import { worstFirst } from '@contract/severity';
import { assetScope } from '../../access/assets';
import { loadPublicFields } from '../../access/finding-fields';
import { findingScope, isShownLocation } from '../../access/findings';
import type { Context } from '../../platform/context';
import { allOf, among, onlyWhere, selectable } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { assets } from '../../schema/assets';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  wordingOf,
  type Wording,
} from '../../schema/findings';

/** A finding as its reader may see it. The wording is a revision's, and a revision holds no internal notes. */
export interface Material extends Wording, RankedFinding {
  customerId: string;
  status: FindingStatus;
  places: string[];
  /** The firm's own fields that have a value, but for the internal ones. */
  own: { field: string; label: string; text: string; isText: boolean }[];
}

const weightOf = ({ criticality }: Pick<RankedFinding, 'criticality'>): number =>
  CRITICALITIES.indexOf(criticality ?? 'medium');

const mostUrgentFirst = (a: Material, b: Material): number =>
  worstFirst(a.severity, b.severity) || weightOf(b) - weightOf(a) || (a.dueOn ?? '9').localeCompare(b.dueOn ?? '9');

async function load({ db, actor }: Context, which: SQL): Promise<Material[]> {
  const isWanted = allOf(which, findingScope.where(actor));
  const shownRevision = actor.accountType === 'staff' ? findings.currentRevisionId : findings.publishedRevisionId;
  const { id, customerId, reference, status, dueOn } = findings;
  const rows = await db
    .select({ id, customerId, reference, status, dueOn, revision: findingRevisions })
    .from(findings)
    .innerJoin(findingRevisions, eq(findingRevisions.id, shownRevision))
    .where(isWanted)
    .orderBy(findings.number);
  const fields = (await loadPublicFields(db)).filter(({ builtIn }) => !builtIn);
  const found = new Map<string, Material>();
  for (const { revision, ...row } of rows) {
    const overdue = OPEN_STATUSES.includes(row.status) && row.dueOn !== null && row.dueOn < actor.today;
    const own = fields
      .map((field) => ({
        field: pathOf(field),
        label: field.label,
        text: valueInWords(field, revision.custom[field.key]),
        isText: isMarkdown(field),
      }))
      .filter(({ text }) => text);
    found.set(row.id, { ...wordingOf(revision), ...row, own, overdue, criticality: null, places: [] });
  }

  const counts = allOf(ne(findingLocations.status, 'fixed'), assetScope.where(actor));
  const locations = await db
    .select({
      findingId: findingLocations.findingId,
      // A partner is shown an asset's name, and no more of it.
      place: sql<string>`trim(${assets.name} || ' ' || ${findingLocations.place}) || case ${findingLocations.status} when 'fixed' then ' (fixed)' else '' end`,
      criticality: selectable(onlyWhere<RankedFinding['criticality']>(counts, assets.criticality)),
    })
    .from(findingLocations)
    .innerJoin(assets, eq(assets.id, findingLocations.assetId))
    .where(allOf(isShownLocation(actor), among(findingLocations.findingId, findings.id, isWanted)))
    .orderBy(findingLocations.sequence);
  for (const location of locations) {
    const finding = found.get(location.findingId);
    finding?.places.push(location.place);
    if (finding && location.criticality && (!finding.criticality || weightOf(location) > weightOf(finding)))
      finding.criticality = location.criticality;
  }
  return [...found.values()].sort(mostUrgentFirst);
}

export async function oneFinding(context: Context, id: string): Promise<Material> {
  const [finding] = await load(context, eq(findings.id, id));
  if (!finding) throw notFound('finding');
  return finding;
}

export const findingsOfProject = (context: Context, projectId: string): Promise<Material[]> =>
  load(context, allOf(eq(findings.projectId, projectId), ne(findings.status, 'false-positive')));

export function findingsOfReport(context: Context, assessmentId: string): Promise<Material[]> {
  const included = allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.included, true));
  return load(
    context,
    allOf(among(findings.id, assessmentFindings.findingId, included), ne(findings.status, 'false-positive')),
  );
}

export const toFix = (all: Material[]): Material[] => all.filter(({ status }) => OPEN_STATUSES.includes(status));

export function sectionsOf(finding: Material, sections: readonly FindingSection[]): string[] {
  // A task that takes all of a finding's text gets the firm's own fields too.
  const own = sections.length === FINDING_SECTIONS.length ? finding.own : [];
  return [...sections.map((section) => ({ label: FINDING_SECTION_LABELS[section], text: finding[section] })), ...own]
    .filter(({ text }) => text.trim())
    .map(({ label, text }) => `${label}:\n\n${text}`);
}

/** A finding's facts and these of its sections, as one text. */
export function describe(finding: Material, sections: readonly FindingSection[]): string {
  const { reference, title, severity, cvssScore, cwe, status, dueOn, overdue, criticality, places } = finding;
  const facts = [
    `Finding [${reference}]: ${title}`,
    `Severity: ${severity}${cvssScore === null ? '' : `, CVSS ${cvssScore.toFixed(1)}`}`,
    cwe && `Weakness: ${cwesInWords(finding)}`,
    `Status: ${FINDING_STATUS_LABELS[status]}`,
    dueOn && OPEN_STATUSES.includes(status) && `Fix by: ${dueOn}${overdue ? ', overdue' : ''}`,
    criticality && `Asset criticality: ${criticality}`,
    places.length > 0 && `Affects: ${places.join('; ')}`,
  ];
  return [facts.filter(Boolean).join('\n'), ...sectionsOf(finding, sections)].join('\n\n');
}
